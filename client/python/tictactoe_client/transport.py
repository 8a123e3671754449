"""Single attempts at a single server. All of the package's waiting is done here.

The code above this is written once, as coroutines. On a BlockingTransport they never suspend, so
Client runs them without an event loop.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar

import grpc
from google.protobuf.message import Message

from .credentials import is_loopback
from .errors import Unavailable, from_grpc

_CHANNEL_OPTIONS = {
    "grpc.lb_policy_name": "round_robin",
    # By default gRPC waits for up to two minutes before it tries a server again.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 500,
    "grpc.dns_min_time_between_resolutions_ms": 1000,
    # Despite its name, this is the time allowed for making a connection.
    "grpc.min_reconnect_backoff_ms": 3000,
    # A watch has no deadline, so pings are what notices a server that has gone.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.ping_timeout_ms": 10_000,  # As newer gRPC names it.
    "grpc.http2.max_pings_without_data": 0,
    # A new client must not inherit another's failed connection and its backoff.
    "grpc.use_local_subchannel_pool": 1,
}


class Transport(ABC):
    """The channel to one address. A failure raises Refusal or Unavailable."""

    _grpc: ClassVar[Any]  # The module that makes channels.

    def __init__(self, address: str, tls: grpc.ChannelCredentials | None,
                 metadata: tuple[tuple[str, str], ...]) -> None:
        self._address = address
        self._tls = tls
        self._metadata = metadata

    @abstractmethod
    async def call(self, request: Message, timeout: float) -> bytes:
        """Calls the unary RPC that takes this request."""

    @abstractmethod
    def stream(self, request: Message) -> AsyncGenerator[bytes, None]:
        """Yields a streaming RPC's responses. Its end raises too, since more was expected."""

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @cached_property
    def _channel(self) -> Any:
        # This waits for the first call, because an asyncio channel belongs to the running loop.
        options = list(_CHANNEL_OPTIONS.items())
        if is_loopback(self._address):
            options.append(("grpc.enable_http_proxy", 0))  # Or a token could leave by $http_proxy.
        if self._tls is None:
            return self._grpc.insecure_channel(self._address, options)
        return self._grpc.secure_channel(self._address, self._tls, options)

    def _start(self, rpc_kind: Any, request: Message, timeout: float | None = None) -> Any:
        # `buf lint` makes sure that each request is named after its RPC.
        name = type(request).__name__.removesuffix("Request")
        rpc = rpc_kind(f"/tictactoe.v1.GameService/{name}")
        return rpc(request.SerializeToString(), timeout=timeout, metadata=self._metadata)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            raise from_grpc(error, self._address) from None

    @contextmanager
    def _streaming(self, request: Message) -> Iterator[Any]:
        """Gives a stream's responses to read. A block that runs out of them raises Unavailable."""
        responses = self._start(self._channel.unary_stream, request)
        try:
            with self._translating_errors():
                yield responses
        finally:
            responses.cancel()
        raise Unavailable(f"the stream from {self._address} ended early")


class BlockingTransport(Transport):
    _grpc = grpc

    async def call(self, request: Message, timeout: float) -> bytes:
        with self._translating_errors():
            return bytes(self._start(self._channel.unary_unary, request, timeout))

    async def stream(self, request: Message) -> AsyncGenerator[bytes, None]:
        with self._streaming(request) as responses:
            for response in responses:
                yield response

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def close(self) -> None:
        self._channel.close()


class AsyncTransport(Transport):
    _grpc = grpc.aio

    async def call(self, request: Message, timeout: float) -> bytes:
        with self._translating_errors():
            return bytes(await self._start(self._channel.unary_unary, request, timeout))

    async def stream(self, request: Message) -> AsyncGenerator[bytes, None]:
        with self._streaming(request) as responses:
            async for response in responses:
                yield response

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        await self._channel.close()
