"""Plays one side of a game with a caller's function."""

import inspect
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
    position = await calls.await_turn(servers, wait)
    created, refused = position.game.create_time, ""
    while not position.game.status.end_reason:
        game = position.game
        if game.status.offer.player == 3 - player:
            await _decline_offer(servers, game, player)
        elif await _player_on_turn(servers, game) == player:
            choice = await _ask(servers, move, position, player, refused)
            refused = ""
            try:
                await servers.call(_move_request(game, player, choice), v1.MoveResponse,
                                   resume=True)
            except Refusal as refusal:
                if refusal.reason in _ILLEGAL_CELL and illegal_tries > 0:
                    illegal_tries -= 1
                    refused = str(refusal)
                elif refusal.reason not in _OVERTAKEN:
                    raise
        elif not game.status.next_player:
            # While either side may move, AwaitTurn answers at once, so it can't do the waiting.
            await _await_news(servers, game)
        position = await calls.await_turn(servers, wait)
        if position.game.create_time != created:
            raise Refusal("GAME_NOT_FOUND: the game was deleted, and another has its id",
                          "GAME_NOT_FOUND")
    return position.game.status


async def _decline_offer(servers: ServerPool, game: v1.Game, player: int) -> None:
    request = v1.AnswerOfferRequest(game_id=game.game_id, player=player, accept=False,
                                    kind=game.status.offer.kind, move_count=game.status.move_count)
    try:
        await servers.call(request, v1.AnswerOfferResponse, resume=True)
    except Refusal as refusal:
        if refusal.reason not in _OVERTAKEN:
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
    if _takes_turn(move):
        marks = await _standing_marks(servers, position.game)
        arguments.append(turn_of(position, player, marks, refused))
    choice = move(*arguments)
    return await choice if inspect.isawaitable(choice) else choice


def _takes_turn(function: Callable[..., Any]) -> bool:
    """A third parameter such as `depth=4` is the function's own."""
    signature = inspect.signature(function)
    try:
        *_, third = signature.bind_partial("board", "player", "turn").arguments
    except TypeError:
        return False
    default = signature.parameters[third].default
    return default is inspect.Parameter.empty or default is None


def _whole_number(value: Any) -> int:
    """Takes NumPy's integers and 3.0, but not 3.5, "3" or True."""
    if isinstance(value, bool) or int(value) != value:
        raise ValueError(value)
    return int(value)


def _move_request(game: v1.Game, player: int, choice: Any) -> v1.MoveRequest:
    request = v1.MoveRequest(game_id=game.game_id, player=player,
                             move_number=game.status.move_count + 1)
    try:
        if game.rules.gravity and not isinstance(choice, Iterable):
            request.col, request.drop = _whole_number(choice), True
        else:
            request.row, request.col = map(_whole_number, choice)
    except (TypeError, ValueError, OverflowError):
        expected = "a column or (row, col)" if game.rules.gravity else "(row, col)"
        raise TypeError(f"the move function must return {expected}, not {choice!r}") from None
    return request
