"""Retries, failover and resumed watches."""

import signal

from support import PATIENCE, Awaited, ServerTest
from tictactoe_client import CONNECT_FOUR, Unavailable

# In a game with these rules, a drop that is sent twice with no number is played twice.
FREE_DROPS = CONNECT_FOUR | {"turn_order": "TURN_ORDER_FREE"}


class Faults(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.client = self.connect(self.server.address)
        self.client.create_game(game_id="g", rules=FREE_DROPS)

    def drop(self, col, client=None):
        return (client or self.client).move(game_id="g", player=1, col=col, drop=True).status

    def test_a_call_whose_answer_is_lost_takes_effect_once(self):
        lost = ["CreateGame", "Move", "TakeBack", "DeleteGame"]
        proxy = self.proxy(self.server, lose=lost)
        client = self.connect(proxy.address)
        game_id = client.create_game().game.game_id
        self.assertEqual([game.game_id for game in client.list_games()], [game_id, "g"])
        self.assertEqual(self.drop(0, client).move_count, 1)
        self.drop(1)
        self.assertEqual(client.take_back(game_id="g").status.taken_back, 1)
        self.assertEqual(client.get_game(game_id="g").board[-2:], [".......", "X......"])
        client.delete_game(game_id="g")
        self.assertEqual([proxy.calls.count(name) for name in lost], [2, 2, 2, 2])

    def test_a_move_whose_picked_number_is_taken_gets_the_next(self):
        proxy = self.proxy(self.server, before={"Move": lambda: self.drop(6)})
        self.assertEqual(self.drop(0, self.connect(proxy.address)).move_count, 2)

    def test_a_refusal_is_not_retried(self):
        proxy = self.proxy(self.server)
        self.assert_refused("CELL_OFF_BOARD", self.drop, 7, self.connect(proxy.address))
        self.assertEqual(proxy.calls, ["GetGame", "Move"])

    def test_a_call_waits_out_a_restart(self):
        self.server.stop()
        status = self.in_background(self.drop, 0)
        self.server.start()
        self.assertEqual(status().move_count, 1)

    def test_a_call_gives_up_at_its_timeout(self):
        client = self.connect(self.server.address, timeout=1)
        client.get_game(game_id="g")
        self.server.stop()
        with self.assertRaisesRegex(Unavailable, self.server.address):
            client.get_game(game_id="g")

    def test_a_wrong_address_is_not_waited_for(self):
        self.server.stop()
        client = self.connect(self.server.address, timeout=3600)
        with self.assertRaisesRegex(Unavailable, self.server.address):
            self.in_background(client.play_as, "g", 1, lambda board, player: 0)()

    def test_a_call_goes_on_to_the_next_server(self):
        dead, frozen = self.serve(), self.serve()
        client = self.connect([dead.address, frozen.address, self.server.address],
                              attempt_timeout=0.3)
        dead.stop()
        frozen.send(signal.SIGSTOP)
        self.assertEqual(self.drop(0, client).move_count, 1)

    def test_a_watch_gets_each_move_once_across_restarts(self):
        updates = self.client.watch_game(game_id="g")
        next(updates)
        for col, how in enumerate([signal.SIGKILL, signal.SIGTERM]):
            self.drop(col)
            self.assertEqual([move.col for move in next(updates).moves], [col])
            self.server.restart(how)
        self.drop(2)
        self.client.resign(game_id="g", player=2)
        rest = list(updates)
        self.assertEqual([move.col for update in rest for move in update.moves], [2])
        self.assertEqual(rest[-1].status.winner, 1)

    def test_a_resumed_watch_says_nothing_without_news(self):
        proxy = self.proxy(self.server, lose=["WatchGame"])
        updates = self.in_background(list, self.connect(proxy.address).watch_game(game_id="g"))
        self.assertTrue(proxy.stream_is_open.wait(PATIENCE))
        self.client.resign(game_id="g", player=1)
        self.assertEqual([update.status.winner for update in updates()], [0, 2])
        self.assertEqual(proxy.calls, ["WatchGame", "WatchGame"])

    def test_a_watch_gives_up_at_its_resume_timeout(self):
        client = self.connect(self.server.address, resume_timeout=0, attempt_timeout=0.3)
        updates = client.watch_game(game_id="g")
        next(updates)
        self.server.stop()
        self.assertRaises(Unavailable, next, updates)

    def test_the_feed_gets_each_ending_once_across_restarts(self):
        endings = (game.game_id for news in self.client.watch_games()
                   for game in news.games if game.status.end_reason)
        for game_id in "abc":
            self.client.create_game(game_id=game_id)
            self.client.resign(game_id=game_id, player=1)
            self.assertEqual(next(endings), game_id)
            self.server.restart()


class AsyncFaults(Faults):
    client_type = Awaited
