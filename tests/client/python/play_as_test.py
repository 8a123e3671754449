"""Playing a side with a function."""

import asyncio

import numpy

from support import Awaited, ServerTest
from tictactoe_client import CONNECT_FOUR, RENJU, Client, v1

BOT = [{"player": 2, "level": "BOT_LEVEL_EASY", "seed": 1}]


def first_free(board, player):
    return next((row, cells.index(0)) for row, cells in enumerate(board) if 0 in cells)


def opening(*cells):
    return {"opening": [{"row": row, "col": col} for row, col in cells]}


class PlayAs(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.client = self.connect(self.server.address)
        # A move function can't wait for the event loop that is running it.
        self.other = Client(self.server.address)
        self.addCleanup(self.other.close)

    def first_turn(self, player):
        """What a function is given, if it then resigns."""
        given = []

        def move(*arguments):
            given.extend(arguments)
            self.other.resign(game_id="g", player=player)
            return 0, 0

        self.assertEqual(self.client.play_as("g", player, move).winner, 3 - player)
        return given

    def test_a_column_or_a_cell_of_numpy_integers_plays_a_bot_to_the_end(self):
        for rules, move in [(CONNECT_FOUR, lambda board, player: board[0].index(0)),
                            (CONNECT_FOUR, lambda board, player: numpy.argmin(board[0])),
                            ({}, lambda board, player: numpy.argwhere(numpy.equal(board, 0))[0])]:
            game_id = self.client.create_game(rules=rules, bots=BOT).game.game_id
            status = self.client.play_as(game_id, 1, move)
            self.assertIn(status.end_reason, [v1.END_REASON_LINE, v1.END_REASON_BOARD_FULL])
            self.assertEqual(status, self.client.get_game(game_id=game_id).game.status)

    def test_two_functions_take_turns_in_any_turn_order(self):
        for order in "TURN_ORDER_PLAYER_ONE_FIRST", "TURN_ORDER_ALTERNATE", "TURN_ORDER_FREE":
            self.client.create_game(game_id=order, rules={"turn_order": order})
            second = self.in_background(self.client.play_as, order, 2, first_free)
            self.assertEqual(self.client.play_as(order, 1, first_free), second())
            self.assertEqual(self.client.get_game(game_id=order).board, ["XOX", "OXO", "X.."])

    def test_a_third_parameter_gets_the_whole_turn(self):
        rules = {"rows": 2, "cols": 3, "win_length": 3, "gravity": True}
        self.client.create_game(game_id="g", rules=rules | opening((1, 0), (0, 0)))
        self.client.move(game_id="g", player=1, col=2, drop=True)
        self.client.take_back(game_id="g")
        self.client.move(game_id="g", player=1, col=1, drop=True)
        board, player, turn = self.first_turn(2)
        self.assertEqual((board, player), ([[2, 0, 0], [1, 1, 0]], 2))
        self.assertEqual(turn, {
            "game_id": "g", "player": 2, "board": ["O..", "XX."], "moves": [[1, 0], [0, 0], [1, 1]],
            "legal": [[0, 1], [1, 2]], "time_left_ms": 5000, "refused": "",
            "rules": rules | opening((1, 0), (0, 0)) | {
                "exact_length": False, "renju": False, "illegal_move_loses": False,
                "clock": {"untimed_first_move": False},
                "turn_order": "TURN_ORDER_PLAYER_ONE_FIRST"}})

    def test_a_turn_has_the_time_left_and_no_forbidden_cell(self):
        double_three = opening((7, 5), (0, 0), (7, 6), (0, 2), (5, 7), (0, 4), (6, 7), (0, 6))
        clock = {"clock": {"per_move": {"seconds": 3600}}}
        self.client.create_game(game_id="g", rules=RENJU | double_three | clock)
        turn = self.first_turn(1)[2]
        self.assertNotIn([7, 7], turn["legal"])
        self.assertEqual(len(turn["legal"]), 15 * 15 - 8 - 1)
        self.assertEqual(turn["rules"]["clock"]["per_move"], "3600s")
        self.assertIn(turn["time_left_ms"], range(3_000_000, 3_600_001))

    def test_an_illegal_cell_is_tried_again_and_then_raised(self):
        self.client.create_game(game_id="g", rules=opening((0, 0)))
        refusals = []

        def move(board, player, turn):
            refusals.append(turn["refused"].partition(":")[0])
            return 0, 0

        self.assert_refused("CELL_OCCUPIED", self.client.play_as, "g", 2, move, illegal_tries=1)
        self.assertEqual(refusals, ["", "CELL_OCCUPIED"])

    def test_what_is_no_cell_is_named(self):
        self.client.create_game(game_id="g")
        for choice in None, 4, (1.5, 1), (True, 0), (0, 0, 0), "11":
            with self.assertRaises(TypeError) as caught:
                self.client.play_as("g", 1, lambda board, player: choice)
            self.assertIn(f"(row, col), not {choice!r}", str(caught.exception))

    def test_a_third_parameter_with_a_default_is_the_functions_own(self):
        def move(board, player, column=3.0):
            return column if board[0][3] == 0 else board[0].index(0)

        self.client.create_game(game_id="g", rules=CONNECT_FOUR, bots=BOT)
        self.client.play_as("g", 1, move)
        self.assertEqual(next(self.other.list_moves(game_id="g")).col, 3)

    def test_the_functions_own_refusal_is_raised(self):
        self.client.create_game(game_id="g")
        self.client.create_game(game_id="over")
        self.client.resign(game_id="over", player=1)
        self.assert_refused("GAME_OVER", self.client.play_as, "g", 1,
                            lambda board, player: self.other.resign(game_id="over", player=2))

    def test_another_game_with_the_same_id_is_not_played(self):
        def move(board, player):
            self.other.delete_game(game_id="g")
            self.other.create_game(game_id="g", rules=opening((0, 0), (1, 1)))
            return 2, 2

        self.client.create_game(game_id="g")
        self.assert_refused("GAME_NOT_FOUND", self.client.play_as, "g", 1, move)

    def test_equal_calls_at_once_are_each_played(self):
        self.client.create_game(game_id="g", rules=CONNECT_FOUR | {
            "rows": 20, "win_length": 20, "turn_order": "TURN_ORDER_FREE"})
        drops = [self.in_background(lambda: self.client.move(game_id="g", player=1, col=0,
                                                             drop=True)) for _ in range(16)]
        self.assertEqual(sorted(drop().status.move_count for drop in drops), [*range(1, 17)])

    def test_an_offer_is_declined(self):
        self.client.create_game(game_id="g")
        self.client.offer(game_id="g", player=1, kind="OFFER_KIND_DRAW", move_count=0)
        updates = self.client.watch_game(game_id="g")
        self.assertEqual(next(updates).status.offer.player, 1)
        status = self.in_background(self.client.play_as, "g", 2, first_free)
        self.assertEqual(next(updates).status, v1.GameStatus(state=v1.GAME_STATE_IN_PROGRESS))
        self.client.resign(game_id="g", player=1)
        self.assertEqual(status().winner, 2)

    def test_a_game_goes_on_after_the_server_is_killed(self):
        self.client.create_game(game_id="g", bots=BOT)
        boards = []

        def move(board, player):
            boards.append(board)
            if len(boards) == 2:
                self.server.stop()
                self.in_background(self.server.start)
            return first_free(board, player)

        status = self.client.play_as("g", 1, move)
        self.assertTrue(status.end_reason)
        self.assertEqual(len(boards), (status.move_count + 1) // 2)

    def test_a_coroutine_function_needs_the_async_client(self):
        async def move(board, player):
            await asyncio.sleep(0)
            return first_free(board, player)

        self.client.create_game(game_id="g", bots=BOT)
        self.assertRaisesRegex(TypeError, "AsyncClient", self.other.play_as, "g", 1, move)
        client = Awaited(self.server.address)
        self.addCleanup(client.close)
        self.assertTrue(client.play_as("g", 1, move).end_reason)


class AsyncPlayAs(PlayAs):
    client_type = Awaited
