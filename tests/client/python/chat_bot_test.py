"""The example chat bot, as its users see it."""

import subprocess
import sys

from support import ROOT, ServerTest

PROGRAM = ROOT / "client/examples/chat_bot.py"


class ChatBot(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.set_environment(TICTACTOE_SERVER=self.server.address)
        self.start_bot()

    def start_bot(self):
        self.bot = subprocess.Popen([sys.executable, PROGRAM], cwd=self.folder, text=True,
                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(self.bot.communicate)
        self.addCleanup(self.bot.kill)

    def hear(self, lines=1):
        return [self.bot.stdout.readline().rstrip("\n") for _ in range(lines)]

    def say(self, message, lines=7):
        """Returns the reply, which by default is a board and the line below it."""
        print(message, file=self.bot.stdin, flush=True)
        return self.hear(lines)

    def test_it_is_under_sixty_lines(self):
        self.assertLess(len(PROGRAM.read_text().splitlines()), 60)

    def test_the_house_replies_and_declines_a_draw(self):
        self.assertEqual(self.say("ada: challenge house"), ["......."] * 6 + ["0123456"])
        board = self.say("ada: 3")
        self.assertEqual(sorted("".join(board[:6]).replace(".", "")), ["O", "X"])
        self.assertEqual(self.say("ada: draw"), board)

    def test_mistakes_get_an_answer(self):
        for message in "", "ada", "ada: 3":
            self.assertIn("challenge NAME", self.say(message, lines=1)[0])
        self.say("ada: challenge bob")
        self.assertIn("challenge NAME", self.say("ada: dance", lines=1)[0])
        self.assertIn("NOT_YOUR_TURN", self.say("bob: 3", lines=1)[0])

    def test_games_offers_and_results_survive_its_restart(self):
        self.say("ada: challenge bob")
        for message in ["ada: 0", "bob: 1"] * 3:
            self.say(message)
        self.assertEqual(self.say("ada: 0")[2:6], ["X......", "XO.....", "XO.....", "XO....."])
        self.assertEqual(self.hear(), ["ada v bob: ada wins"])
        self.say("cy: challenge di")
        self.say("bob: challenge ada")
        self.say("bob: 6")
        self.assertEqual(self.say("bob: undo")[5:], ["......X", "Agreed? yes or no"])

        self.bot.kill()
        self.bot.wait()
        client = self.connect()
        client.resign(game_id=next(client.list_games(player="cy")).game_id, player=1)
        self.start_bot()

        self.assertEqual(self.hear(), ["cy v di: di wins"])
        self.assertEqual(self.say("ada: yes")[5:], [".......", "0123456"])
        self.say("ada: draw")
        self.say("bob: yes")
        self.assertEqual(self.hear(), ["bob v ada: nobody wins"])
        self.assertEqual(self.say("cy: top", lines=4), [
            "ada: 1 won, 1 drawn, 0 lost", "di: 1 won, 0 drawn, 0 lost",
            "bob: 0 won, 1 drawn, 1 lost", "cy: 0 won, 0 drawn, 1 lost"])
        self.assertEqual(self.bot.communicate()[0], "")
        self.assertEqual(self.bot.returncode, 0)
