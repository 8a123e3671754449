"""The RPCs that take more than one call, for the clients' methods and for play_as."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TypeVar

from . import v1
from .errors import Refusal
from .server_pool import Response, ServerPool

Page = TypeVar("Page", v1.ListGamesResponse, v1.ListMovesResponse)

_LONGEST_AWAIT_TURN_SECONDS = 20  # As the API promises.


async def numbered(servers: ServerPool, request: v1.MoveRequest | v1.TakeBackRequest,
                   response_type: type[Response]) -> Response:
    """Sends a move or a take-back. One with no move_number is given the next."""
    if request.move_number:
        return await servers.call(request, response_type)
    # The server would take the second of two equal calls with one number for a retry of the first.
    async with servers.exclusively(request.game_id):
        while True:
            read = v1.GetGameRequest(game_id=request.game_id)
            found = await servers.call(read, v1.GetGameResponse)
            request.move_number = found.game.status.move_count + 1
            try:
                return await servers.call(request, response_type)
            except Refusal as refusal:
                # Another move has taken the number, so no attempt with that number can be played.
                if refusal.reason != "MOVE_NUMBER_CONFLICT":
                    raise


async def pages(servers: ServerPool, request: v1.ListGamesRequest | v1.ListMovesRequest,
                page_type: type[Page], *, resume: bool = False) -> AsyncGenerator[Page, None]:
    while True:
        page = await servers.call(request, page_type, resume=resume)
        yield page
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


async def await_turn(servers: ServerPool, request: v1.AwaitTurnRequest) -> v1.AwaitTurnResponse:
    limit = _LONGEST_AWAIT_TURN_SECONDS + servers.attempt_timeout
    return await servers.call(request, v1.AwaitTurnResponse, resume=True, attempt_timeout=limit)


async def watch_game(servers: ServerPool,
                     request: v1.WatchGameRequest) -> AsyncGenerator[v1.WatchGameResponse, None]:
    last_status = v1.GameStatus()
    async with aclosing(servers.follow(request, v1.WatchGameResponse)) as updates:
        async for update in updates:
            if update.moves:
                request.after_move = update.moves[-1].move_number
            elif update.status == last_status:
                continue  # A resumed stream answers at once, even with no news.
            last_status.CopyFrom(update.status)
            yield update
            if last_status.end_reason:
                return
