"""The two clients, and the methods that they share."""

import inspect
import os
import uuid
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from typing import ClassVar

from . import calls, play, v1
from .binding import Returns, Yields
from .credentials import File, is_loopback, load_tls, token_metadata
from .errors import Refusal
from .keywords import takes
from .server_pool import ServerPool
from .transport import AsyncTransport, BlockingTransport


class _BaseClient:
    _blocks: ClassVar[bool]

    def __init__(self, server: str | Sequence[str] | None = None, *, token: str | None = None,
                 tls: bool = False, tls_ca: File | None = None, tls_cert: File | None = None,
                 tls_key: File | None = None, plaintext: bool | None = None, timeout: float = 20,
                 attempt_timeout: float = 3, resume_timeout: float = 3600) -> None:
        """Checks the options, and raises ValueError or OSError. The first call connects.

        server: HOST:PORT, or replicas in a list or with commas. By default TICTACTOE_SERVER, and
            else 127.0.0.1:50051.
        token: An API key or a token. By default TICTACTOE_TOKEN.
        tls: Use TLS. Each of the next three implies it.
        tls_ca: A PEM file of the authorities to trust. By default SSL_CERT_FILE, and else gRPC's.
        tls_cert, tls_key: PEM files for mutual TLS.
        plaintext: Let the token go to another machine without TLS. By default TICTACTOE_PLAINTEXT.
        timeout: Seconds for a whole call, retries included.
        attempt_timeout: Seconds to wait for a silent server at first. Later attempts wait longer.
        resume_timeout: Seconds for which a watch, await_turn or play_as waits out an outage.
        """
        if server is None:
            server = os.environ.get("TICTACTOE_SERVER") or "127.0.0.1:50051"
        if token is None:
            token = os.environ.get("TICTACTOE_TOKEN", "")
        if plaintext is None:
            setting = os.environ.get("TICTACTOE_PLAINTEXT", "")
            plaintext = setting.lower() in ("true", "yes", "on", "1")
        if not isinstance(server, str):
            server = ",".join(server)
        addresses = [address.strip() for address in server.split(",")]
        if any(":" not in address or address.startswith(("http://", "https://"))
               for address in addresses):
            raise ValueError(f"the server must be HOST:PORT, or several with commas: {server!r}")
        if not (timeout > 0 and attempt_timeout > 0):
            raise ValueError("timeout and attempt_timeout must be more than 0 seconds")

        metadata = token_metadata(token)
        uses_tls = tls or any(file is not None for file in (tls_ca, tls_cert, tls_key))
        for address in addresses:
            if metadata and not (uses_tls or plaintext or is_loopback(address)):
                raise ValueError(
                    f"without TLS, anyone on the way to {address} could read the token. Use "
                    "tls=True, or allow that with plaintext=True or TICTACTOE_PLAINTEXT=true")
        credentials = load_tls(tls_ca, tls_cert, tls_key) if uses_tls else None
        transport = BlockingTransport if self._blocks else AsyncTransport
        self._servers = ServerPool(
            [transport(address, credentials, metadata) for address in addresses],
            timeout, attempt_timeout, resume_timeout)

    @Returns
    @takes(v1.CreateGameRequest)
    async def create_game(self, request: v1.CreateGameRequest) -> v1.CreateGameResponse:
        """Creates a game, with a random game_id unless one is given."""
        request.game_id = request.game_id or uuid.uuid4().hex
        return await self._servers.call(request, v1.CreateGameResponse)

    @Returns
    @takes(v1.MoveRequest)
    async def move(self, request: v1.MoveRequest) -> v1.MoveResponse:
        """Plays a move. With no move_number, it first reads the game to learn the next."""
        return await calls.numbered(self._servers, request, v1.MoveResponse)

    @Returns
    @takes(v1.TakeBackRequest)
    async def take_back(self, request: v1.TakeBackRequest) -> v1.TakeBackResponse:
        """Lifts the latest marks. It picks a move_number as move() does."""
        return await calls.numbered(self._servers, request, v1.TakeBackResponse)

    @Returns
    @takes(v1.GetGameRequest)
    async def get_game(self, request: v1.GetGameRequest) -> v1.GetGameResponse:
        """Gives a game and its board."""
        return await self._servers.call(request, v1.GetGameResponse)

    @Returns
    @takes(v1.AwaitTurnRequest)
    async def await_turn(self, request: v1.AwaitTurnRequest) -> v1.AwaitTurnResponse:
        """Waits for the player's turn or the end, but for 20 s at most, so look at next_player."""
        return await calls.await_turn(self._servers, request)

    @Returns
    @takes(v1.SuggestMoveRequest)
    async def suggest_move(self, request: v1.SuggestMoveRequest) -> v1.SuggestMoveResponse:
        """Asks the bot for a move, and doesn't play it. One attempt gets all of `timeout`."""
        return await self._servers.call(request, v1.SuggestMoveResponse,
                                        attempt_timeout=self._servers.timeout)

    @Returns
    @takes(v1.ReviewGameRequest)
    async def review_game(self, request: v1.ReviewGameRequest) -> v1.ReviewGameResponse:
        """Says where a game was lost. A move that has the field `better` is a mistake.

        One attempt gets all of `timeout`.
        """
        return await self._servers.call(request, v1.ReviewGameResponse,
                                        attempt_timeout=self._servers.timeout)

    @Returns
    @takes(v1.ResignRequest)
    async def resign(self, request: v1.ResignRequest) -> v1.ResignResponse:
        """Gives a game up, in or out of turn."""
        return await self._servers.call(request, v1.ResignResponse)

    @Returns
    @takes(v1.OfferRequest)
    async def offer(self, request: v1.OfferRequest) -> v1.OfferResponse:
        """Offers a draw or asks for a take-back, in the position that move_count names."""
        return await self._servers.call(request, v1.OfferResponse)

    @Returns
    @takes(v1.AnswerOfferRequest)
    async def answer_offer(self, request: v1.AnswerOfferRequest) -> v1.AnswerOfferResponse:
        """Accepts or declines the opponent's offer, in the position that move_count names."""
        return await self._servers.call(request, v1.AnswerOfferResponse)

    @Returns
    @takes(v1.EndGameRequest)
    async def end_game(self, request: v1.EndGameRequest) -> v1.EndGameResponse:
        """Records an agreed draw, an abort or a forfeit."""
        return await self._servers.call(request, v1.EndGameResponse)

    @Returns
    @takes(v1.DeleteGameRequest)
    async def delete_game(self, request: v1.DeleteGameRequest) -> v1.DeleteGameResponse:
        """Deletes a game. It also succeeds if a retry finds that the game has gone."""
        try:
            return await self._servers.call(request, v1.DeleteGameResponse)
        except Refusal as refusal:
            if refusal.reason == "GAME_NOT_FOUND" and refusal._is_repeat:
                return v1.DeleteGameResponse()
            raise

    @Returns
    @takes(v1.GetStandingsRequest)
    async def get_standings(self, request: v1.GetStandingsRequest) -> v1.GetStandingsResponse:
        """Counts each player's results. That may be slow, so one attempt gets all of `timeout`."""
        return await self._servers.call(request, v1.GetStandingsResponse,
                                        attempt_timeout=self._servers.timeout)

    @Yields
    @takes(v1.ListGamesRequest)
    async def list_games(self, request: v1.ListGamesRequest) -> AsyncGenerator[v1.Game, None]:
        """Yields every game that matches, newest first."""
        async for page in calls.pages(self._servers, request, v1.ListGamesResponse):
            for game in page.games:
                yield game

    @Yields
    @takes(v1.ListMovesRequest)
    async def list_moves(self, request: v1.ListMovesRequest) -> AsyncGenerator[v1.PlayedMove, None]:
        """Yields a game's moves in order, take-backs included."""
        async for page in calls.pages(self._servers, request, v1.ListMovesResponse):
            for move in page.moves:
                yield move

    @Yields
    @takes(v1.WatchGameRequest)
    def watch_game(self,
                   request: v1.WatchGameRequest) -> AsyncGenerator[v1.WatchGameResponse, None]:
        """Yields at once, and then on news, until the game is over. Each move comes once."""
        return calls.watch_game(self._servers, request)

    @Yields
    @takes(v1.WatchGamesRequest)
    async def watch_games(
            self, request: v1.WatchGamesRequest) -> AsyncGenerator[v1.WatchGamesResponse, None]:
        """Yields the games that start and end, for ever. Each ending comes once."""
        async with aclosing(self._servers.follow(request, v1.WatchGamesResponse)) as feed:
            async for news in feed:
                request.cursor = news.cursor
                yield news

    @Returns
    async def play_as(self, game_id: str, player: int, move: play.MoveFunction, *,
                      illegal_tries: int = 0) -> v1.GameStatus:
        """Plays one side to the end, declining offers, and returns the last status.

        On each turn `move(board, player)` returns (row, col), or with gravity a column. If it has a
        third parameter, that gets a Turn. With AsyncClient it may be a coroutine function. After an
        illegal cell it is asked again, `illegal_tries` times in a game. Then Refusal is raised.
        """
        if self._blocks and inspect.iscoroutinefunction(move):
            raise TypeError("a coroutine function needs AsyncClient")
        return await play.play_as(self._servers, game_id, player, move, illegal_tries)

    @Returns
    async def close(self) -> None:
        """Closes the connections. The client can make no more calls."""
        await self._servers.close()


class Client(_BaseClient):
    """A client whose calls block. Threads may share one.

    An RPC's method takes the request's fields as keywords. It raises Refusal or Unavailable.
    """

    _blocks = True

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(_BaseClient):
    """The same as Client, for asyncio. It belongs to the event loop of its first call."""

    _blocks = False

    async def __aenter__(self) -> "AsyncClient":
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
