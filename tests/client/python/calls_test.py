"""Each method, against a server that works."""

import asyncio
import pickle
import re

from google.protobuf.duration_pb2 import Duration
from google.protobuf.json_format import ParseError

from support import Awaited, ServerTest
from tictactoe_client import CONNECT_FOUR, GOMOKU, RENJU, TICTACTOE, AsyncClient, Client, v1


class Calls(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.client = self.connect(self.server.address)

    def test_every_rpc_but_play_is_a_method(self):
        service = v1.game_service_pb2.DESCRIPTOR.services_by_name["GameService"]
        names = {re.sub("(?<=.)(?=[A-Z])", "_", rpc.name).lower() for rpc in service.methods}
        for client_type in Client, AsyncClient:
            self.assertEqual(names - set(dir(client_type)), {"play"})

    def test_a_game_uses_each_kind_of_call(self):
        client = self.client
        client.create_game(game_id="g", players=["ada", "bob"])
        client.move(game_id="g", player=1, row=0, col=0)
        client.move(game_id="g", player=2, row=2, col=2)
        self.assertEqual(client.take_back(game_id="g").status.taken_back, 1)
        self.assertEqual(client.await_turn(game_id="g", player=2).board, ["X..", "...", "..."])
        self.assertEqual(client.suggest_move(game_id="g").cell, v1.Cell(row=1, col=1))
        self.assertEqual([move.after for move in client.review_game(game_id="g").moves],
                         [v1.OUTCOME_DRAW])
        draw = {"game_id": "g", "kind": "OFFER_KIND_DRAW", "move_count": 3}
        self.assertEqual(client.offer(player=1, **draw).status.offer.player, 1)
        self.assertFalse(client.answer_offer(player=2, **draw).status.HasField("offer"))
        self.assertEqual(client.resign(game_id="g", player=1).status.winner, 2)
        self.assertEqual([row.player for row in client.get_standings().standings], ["bob", "ada"])
        client.delete_game(game_id="g")
        self.assert_refused("GAME_NOT_FOUND", client.delete_game, game_id="g")

    def test_a_refusal_has_its_reason_and_the_servers_message(self):
        self.client.create_game(game_id="g")
        refusal = self.assert_refused("CELL_OFF_BOARD", self.client.move,
                                      game_id="g", player=1, row=0, col=3)
        self.assertEqual(str(refusal), "CELL_OFF_BOARD: col 3 is outside 0..2")
        self.assertEqual(pickle.loads(pickle.dumps(refusal)).reason, "CELL_OFF_BOARD")

    def test_a_given_move_number_is_kept(self):
        self.client.create_game(game_id="g")
        self.assert_refused("MOVE_NUMBER_CONFLICT", self.client.move,
                            game_id="g", player=1, row=0, col=0, move_number=2)

    def test_an_unknown_keyword_is_named(self):
        with self.assertRaisesRegex(ValueError, "gameid"):
            self.client.get_game(gameid="g")

    def test_a_duration_may_be_text_a_dict_or_a_message(self):
        expected = Duration(seconds=90, nanos=500_000_000)
        for total in "90.5s", {"seconds": 90, "nanos": 500_000_000}, expected:
            game = self.client.create_game(rules={"clock": {"total": total}}).game
            self.assertEqual(game.rules.clock.total, expected)
        with self.assertRaisesRegex(ParseError, "1h"):
            self.client.create_game(rules={"clock": {"total": "1h"}})

    def test_listings_cross_pages(self):
        for game_id in "abcde":
            self.client.create_game(game_id=game_id, labels={"odd": str(game_id in "ace")})
        games = self.client.list_games(labels={"odd": "True"}, page_size=2)
        self.assertEqual([game.game_id for game in games], ["e", "c", "a"])
        for col in range(3):
            self.client.move(game_id="a", player=1 + col % 2, row=0, col=col)
        moves = self.client.list_moves(game_id="a", page_size=2)
        self.assertEqual([move.col for move in moves], [0, 1, 2])

    def test_presets_make_their_games(self):
        for preset, expected in [(TICTACTOE, (3, 3, 3, False, False)),
                                 (CONNECT_FOUR, (6, 7, 4, True, False)),
                                 (GOMOKU, (15, 15, 5, False, False)),
                                 (RENJU, (15, 15, 5, False, True))]:
            rules = self.client.create_game(rules=preset).game.rules
            self.assertEqual((rules.rows, rules.cols, rules.win_length, rules.gravity, rules.renju),
                             expected)

    def test_a_preset_can_be_extended_but_not_changed(self):
        timed = CONNECT_FOUR | {"clock": {"per_move": "60s"}}
        self.assertEqual(self.client.create_game(rules=timed).game.rules.clock.per_move.seconds, 60)
        self.assertNotIn("clock", CONNECT_FOUR)
        with self.assertRaises(TypeError):
            CONNECT_FOUR["rows"] = 8

    def test_a_watch_ends_with_its_game(self):
        self.client.create_game(game_id="g")
        updates = self.client.watch_game(game_id="g")
        self.assertEqual(next(updates).status.state, v1.GAME_STATE_IN_PROGRESS)
        self.client.end_game(game_id="g", reason=v1.END_REASON_ABORTED)
        self.assertEqual([update.status.state for update in updates], [v1.GAME_STATE_ABORTED])

    def test_the_watch_of_a_deleted_game_is_refused(self):
        self.client.create_game(game_id="g")
        updates = self.client.watch_game(game_id="g")
        next(updates)
        self.client.delete_game(game_id="g")
        self.assert_refused("GAME_NOT_FOUND", next, updates)

    def test_leaving_a_watch_frees_its_stream(self):
        client = self.connect(self.serve("--max-streams=1").address, resume_timeout=30)
        client.create_game(game_id="g")
        updates = client.watch_game(game_id="g")
        next(updates)
        self.assert_refused("TOO_MANY_STREAMS", next, client.watch_game(game_id="g"))
        updates.close()
        self.assertEqual(client.await_turn(game_id="g", player=1).game.game_id, "g")


class AsyncCalls(Calls):
    client_type = Awaited

    def test_a_wait_leaves_the_loop_free_and_can_be_cancelled(self):
        async def scenario():
            async with AsyncClient(self.server.address) as client:
                await client.create_game(game_id="g", players=["ada", "bob"])
                kept, cancelled = (asyncio.create_task(client.await_turn(game_id="g", player=2))
                                   for _ in range(2))
                await client.get_game(game_id="g")
                cancelled.cancel()
                await client.move(game_id="g", player=1, row=0, col=0)
                return await asyncio.gather(kept, cancelled, return_exceptions=True)

        kept, cancelled = Awaited.wait(scenario())
        self.assertEqual(kept.game.status.next_player, 2)
        self.assertIsInstance(cancelled, asyncio.CancelledError)
