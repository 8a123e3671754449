"""Makes a request of a method's keywords."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.json_format import Parse

Fields = ParamSpec("Fields")
Request = TypeVar("Request")
Result = TypeVar("Result")


def takes(request_type: Callable[Fields, Request]) -> Callable[
        [Callable[[Any, Request], Result]], Callable[Concatenate[Any, Fields], Result]]:
    """Lets a method that takes a request be called with that request's fields as keywords."""
    message_class: Any = request_type

    def decorate(function: Callable[[Any, Request], Result]) -> Any:
        def method(self: Any, /, **fields: Any) -> Result:
            return function(self, message_class(**_converted(fields, message_class.DESCRIPTOR)))

        method.__name__, method.__qualname__ = function.__name__, function.__qualname__
        method.__doc__ = function.__doc__
        return method
    return decorate


def _converted(value: Any, descriptor: Any) -> Any:
    """Converts two things that protobuf doesn't take: a preset, and a duration such as "30s".

    `descriptor` is that of the message that `value` stands for, or None if it is no message.
    """
    if descriptor is Duration.DESCRIPTOR and isinstance(value, str):
        return Parse(json.dumps(value), Duration())
    if descriptor is None or not isinstance(value, Mapping):
        return value
    types = {field.name: field.message_type for field in descriptor.fields}
    return {name: _converted(item, types.get(name)) for name, item in value.items()}
