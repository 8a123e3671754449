"""A client for tictactoe-server, which referees tic-tac-toe, Connect Four and gomoku."""

from . import v1
from .client import AsyncClient, Client
from .errors import Error, Refusal, Unavailable
from .presets import CONNECT_FOUR, GOMOKU, RENJU, TICTACTOE
from .turn import Board, Turn

__all__ = [
    "AsyncClient", "Client", "Error", "Refusal", "Unavailable", "Board", "Turn", "v1",
    "CONNECT_FOUR", "GOMOKU", "RENJU", "TICTACTOE",
]
