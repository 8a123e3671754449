"""A client's servers, and the one retry loop that every call goes through."""

import itertools
import random
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from google.protobuf.message import Message

from .errors import Error, Refusal, Unavailable
from .transport import Transport

Response = TypeVar("Response", bound=Message)
Result = TypeVar("Result")

# Until some server has answered, the address is probably wrong, and that should show at once.
_ROUNDS_BEFORE_FIRST_ANSWER = 4
_LOCK_POLL_SECONDS = 0.005


@dataclass
class ServerPool:
    """Sends only requests that are safe to repeat. A round tries each server once."""

    servers: list[Transport]
    timeout: float
    attempt_timeout: float
    resume_timeout: float
    _preferred: int = 0  # The server at which a round starts.
    _ever_answered: bool = False
    _lock_holders: dict[str, object] = field(default_factory=dict)  # By game.

    @asynccontextmanager
    async def exclusively(self, game_id: str) -> AsyncIterator[None]:
        """Locks a game within this client. It polls, so as to serve threads and tasks alike."""
        caller = object()
        while self._lock_holders.setdefault(game_id, caller) is not caller:
            await self.servers[0].sleep(_LOCK_POLL_SECONDS)
        try:
            yield
        finally:
            del self._lock_holders[game_id]

    async def call(self, request: Message, response_type: type[Response], *,
                   resume: bool = False, attempt_timeout: float | None = None) -> Response:
        """With `resume`, it waits out an outage as a broken watch does."""
        answer = await self._retry(lambda server, timeout: server.call(request, timeout),
                                   resume, attempt_timeout or self.attempt_timeout)
        response: Response = response_type.FromString(answer)
        return response

    async def follow(self, request: Message,
                     response_type: type[Response]) -> AsyncGenerator[Response, None]:
        """Yields a stream's responses, and after a break sends `request` again as it then is."""
        async def open_stream(server: Transport,
                              _: float) -> tuple[bytes, AsyncGenerator[bytes, None]]:
            stream = server.stream(request)
            return await anext(stream), stream

        resume = False
        while True:
            first, rest = await self._retry(open_stream, resume, self.attempt_timeout)
            try:
                async with aclosing(rest):
                    yield response_type.FromString(first)
                    async for response in rest:
                        yield response_type.FromString(response)
            except Error as error:
                if not _is_transient(error, resume):
                    raise
            resume = True
            await self._back_off(failed_rounds=1)

    async def close(self) -> None:
        for server in self.servers:
            await server.close()

    async def _retry(self, attempt: Callable[[Transport, float], Awaitable[Result]],
                     resume: bool, attempt_timeout: float) -> Result:
        timeout = max(self.resume_timeout, attempt_timeout) if resume else self.timeout
        deadline = time.monotonic() + timeout
        unanswered: Unavailable | None = None  # The latest attempt whose outcome is unknown.
        for rounds in itertools.count(1):
            first = self._preferred
            for index in [*range(first, len(self.servers)), *range(first)]:
                # A growing limit lets a server that is merely slow finish.
                limit = min(attempt_timeout * min(rounds, 4), deadline - time.monotonic())
                try:
                    result = await attempt(self.servers[index], limit)
                    self._ever_answered = True
                    return result
                except Unavailable as error:
                    failure: Error = error
                    unanswered = error
                except Refusal as error:
                    failure = error
                    error._is_repeat = unanswered is not None
                if failure.reason:
                    self._ever_answered = True
                if not _is_transient(failure, resume):
                    raise failure
                self._preferred = (index + 1) % len(self.servers)
                if time.monotonic() >= deadline:
                    break
            await self._back_off(rounds)
            never_reached = not self._ever_answered and rounds == _ROUNDS_BEFORE_FIRST_ANSWER
            if never_reached or time.monotonic() >= deadline:
                break
        # A refusal would say that nothing was done, which an earlier attempt may belie.
        raise unanswered or failure

    async def _back_off(self, failed_rounds: int) -> None:
        longest = 0.025 * 2 ** min(failed_rounds, 4)
        await self.servers[0].sleep(random.SystemRandom().uniform(longest / 2, longest))


def _is_transient(error: Error, resume: bool) -> bool:
    """Whether trying again, here or on another server, could end differently."""
    if error.reason == "TOO_MANY_STREAMS":
        return resume  # The server may still be counting the very stream that broke.
    return isinstance(error, Unavailable) or error.reason == "OVERLOADED"
