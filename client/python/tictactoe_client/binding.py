"""Decorators that make one `async def` a method of both clients, with the right type in each."""

from __future__ import annotations

import functools
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

if TYPE_CHECKING:
    from .client import AsyncClient, Client

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def run(coroutine: Awaitable[Result]) -> Result:
    """Runs a coroutine that blocks instead of suspending."""
    try:
        next(coroutine.__await__())
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise RuntimeError("a blocking call tried to suspend")


def iterate(items: AsyncGenerator[Result, None]) -> Generator[Result, None, None]:
    """Does for an asynchronous generator what run() does for a coroutine."""
    try:
        while True:
            yield run(anext(items))
    except StopAsyncIteration:
        return
    finally:
        run(items.aclose())


def _bind(function: Callable[..., Any], client: Any, block: Callable[[Any], Any]) -> Any:
    if client is None:
        return function

    @functools.wraps(function.__get__(client))
    def method(*args: Any, **keywords: Any) -> Any:
        started = function(client, *args, **keywords)
        return block(started) if client._blocks else started
    return method


class Returns(Generic[Parameters, Result]):
    """A method that blocks in Client, and is awaited in AsyncClient."""

    def __init__(self, function: Callable[Concatenate[Any, Parameters],
                                          Coroutine[Any, Any, Result]]) -> None:
        self._function = function

    @overload
    def __get__(self, client: Client, owner: Any) -> Callable[Parameters, Result]: ...

    @overload
    def __get__(self, client: AsyncClient,
                owner: Any) -> Callable[Parameters, Coroutine[Any, Any, Result]]: ...

    def __get__(self, client: Any, owner: Any) -> Any:
        return _bind(self._function, client, run)


class Yields(Generic[Parameters, Result]):
    """A method for `for` in Client, and for `async for` in AsyncClient."""

    def __init__(self, function: Callable[Concatenate[Any, Parameters],
                                          AsyncGenerator[Result, None]]) -> None:
        self._function = function

    @overload
    def __get__(self, client: Client,
                owner: Any) -> Callable[Parameters, Generator[Result, None, None]]: ...

    @overload
    def __get__(self, client: AsyncClient,
                owner: Any) -> Callable[Parameters, AsyncGenerator[Result, None]]: ...

    def __get__(self, client: Any, owner: Any) -> Any:
        return _bind(self._function, client, iterate)
