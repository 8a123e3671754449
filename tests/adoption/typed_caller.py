"""What a user's mypy must see in the installed package. This file is checked, and never run.

With --strict, each `type: ignore` is an error unless mypy does find that fault.
"""

from typing import assert_type

from tictactoe_client import CONNECT_FOUR, AsyncClient, Board, Client, Turn, v1


async def think(board: Board, player: int, turn: Turn) -> list[int]:
    return turn["legal"][0]


def blocking(client: Client) -> None:
    game = client.create_game(rules=CONNECT_FOUR | {"rows": 7}, bots=[{"player": 2}]).game
    assert_type(game, v1.Game)
    assert_type(client.play_as("g", 1, lambda board, player: board[0].index(0)), v1.GameStatus)
    assert_type(next(client.watch_game(game_id="g")).moves[0], v1.PlayedMove)
    assert_type(game.status.state == v1.GAME_STATE_WON, bool)
    client.move(game_id="g", player="X")  # type: ignore[arg-type]
    client.get_game(gameid="g")  # type: ignore[call-arg]
    client.get_game("g")  # type: ignore


async def awaiting(client: AsyncClient) -> None:
    assert_type((await client.get_game(game_id="g")).board[0], str)
    assert_type(await client.play_as("g", 1, think), v1.GameStatus)
    async for game in client.list_games(player="ada"):
        assert_type(game, v1.Game)
    client.resign(game_id="g", player=1)  # type: ignore[unused-coroutine]
