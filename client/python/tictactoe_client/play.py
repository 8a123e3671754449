"""Plays one side of a game with a caller's function."""

import inspect
import operator
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from typing import Any, SupportsIndex

from . import calls, v1
from .errors import Refusal
from .server_pool import ServerPool
from .turn import Board, Turn, board_of, turn_of

Choice = tuple[SupportsIndex, SupportsIndex] | list[int] | SupportsIndex
MoveFunction = (Callable[[Board, int], Choice | Awaitable[Choice]]
                | Callable[[Board, int, Turn], Choice | Awaitable[Choice]])

_ILLEGAL_CELL = {"CELL_OFF_BOARD", "CELL_OCCUPIED", "COLUMN_FULL", "CELL_UNSUPPORTED",
                 "FORBIDDEN_MOVE"}
# These say only that the game went on, or ended, since it was read.
_OVERTAKEN = {"GAME_OVER", "MOVE_NUMBER_CONFLICT", "NOT_YOUR_TURN", "NO_SUCH_OFFER"}


async def play_as(servers: ServerPool, game_id: str, player: int, move: MoveFunction,
                  illegal_tries: int) -> v1.GameStatus:
    wait = v1.AwaitTurnRequest(game_id=game_id, player=player, offers=True)
    refused = ""
    while True:
        position = await calls.await_turn(servers, wait)
        game, status = position.game, position.game.status
        if status.end_reason:
            return status
        try:
            if status.offer.player == 3 - player:
                decline = v1.AnswerOfferRequest(
                    game_id=game_id, player=player, kind=status.offer.kind, accept=False,
                    move_count=status.move_count)
                await servers.call(decline, v1.AnswerOfferResponse, resume=True)
            elif await _player_on_turn(servers, game) == player:
                choice = await _ask(servers, move, position, player, refused)
                refused = ""
                request = _move_request(game, player, choice)
                await servers.call(request, v1.MoveResponse, resume=True)
            elif not status.next_player:
                # While either side may move, AwaitTurn answers at once, so it can't do the waiting.
                await _await_news(servers, game)
        except Refusal as refusal:
            if refusal.reason in _ILLEGAL_CELL and illegal_tries > 0:
                illegal_tries -= 1
                refused = str(refusal)
            elif refusal.reason not in _OVERTAKEN:
                raise


async def _player_on_turn(servers: ServerPool, game: v1.Game) -> int:
    """Where the rules let either side move, player 1 opens, and then they take turns."""
    if game.status.next_player:
        return game.status.next_player
    marks = await _standing_marks(servers, game)
    return 3 - marks[-1].player if marks else 1


async def _standing_marks(servers: ServerPool, game: v1.Game) -> list[v1.PlayedMove]:
    request = v1.ListMovesRequest(game_id=game.game_id, page_size=1000)
    pages = calls.pages(servers, request, v1.ListMovesResponse, resume=True)
    moves = [move async for page in pages for move in page.moves]
    marks: list[v1.PlayedMove] = []
    for move in moves[:game.status.move_count]:
        if move.takes_back:
            marks.pop()
        else:
            marks.append(move)
    return marks


async def _await_news(servers: ServerPool, game: v1.Game) -> None:
    request = v1.WatchGameRequest(game_id=game.game_id, after_move=game.status.move_count)
    async with aclosing(calls.watch_game(servers, request)) as updates:
        async for update in updates:
            if update.status != game.status:
                return


async def _ask(servers: ServerPool, move: Callable[..., Any], position: v1.AwaitTurnResponse,
               player: int, refused: str) -> Any:
    arguments: list[object] = [board_of(position), player]
    if _has_third_parameter(move):
        marks = await _standing_marks(servers, position.game)
        arguments.append(turn_of(position, player, marks, refused))
    choice = move(*arguments)
    return await choice if inspect.isawaitable(choice) else choice


def _has_third_parameter(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind_partial("board", "player", "turn")
    except TypeError:
        return False
    return True


def _move_request(game: v1.Game, player: int, choice: Any) -> v1.MoveRequest:
    request = v1.MoveRequest(game_id=game.game_id, player=player,
                             move_number=game.status.move_count + 1)
    try:
        # operator.index takes NumPy's integers too, and no float.
        if game.rules.gravity and not isinstance(choice, Iterable):
            request.col, request.drop = operator.index(choice), True
        else:
            request.row, request.col = map(operator.index, choice)
    except (TypeError, ValueError):
        expected = "a column or (row, col)" if game.rules.gravity else "(row, col)"
        raise TypeError(f"the move function must return {expected}, not {choice!r}") from None
    return request
