"""What a failed call raises."""

import grpc

from . import v1

# gRPC reports some broken connections as UNKNOWN or INTERNAL.
_UNKNOWN_OUTCOME = {"UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "UNKNOWN", "INTERNAL"}


class Error(Exception):
    """A failed call. `reason` is the server's, such as "CELL_OCCUPIED", or else empty."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class Refusal(Error):
    """The call was refused, and changed nothing."""

    # Whether an earlier attempt at the same call may have reached the server.
    _is_repeat = False


class Unavailable(Error):
    """No server gave an answer in time, so the call's outcome is unknown."""


def from_grpc(error: grpc.RpcError, address: str) -> Error:
    """Translates the error of a call to that address."""
    reason = _reason_of(error)
    message = error.details() if reason else f"the call to {address} failed: {error.details()}"
    if error.code().name in _UNKNOWN_OUTCOME:
        return Unavailable(message, reason)
    return Refusal(message, reason)


def _reason_of(error: grpc.RpcError) -> str:
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            for detail in v1.StatusDetails.FromString(value).details:
                if detail.type_url.endswith("/google.rpc.ErrorInfo"):
                    return str(v1.ErrorInfo.FromString(detail.value).reason)
    return ""
