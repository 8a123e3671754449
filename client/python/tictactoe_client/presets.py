"""The rules of the usual games. They are read-only, so `|` makes a copy with other rules added."""

from types import MappingProxyType
from typing import Any


def _preset(**rules: Any) -> MappingProxyType[str, Any]:
    return MappingProxyType(rules)


TICTACTOE = _preset(rows=3, cols=3)
CONNECT_FOUR = _preset(rows=6, cols=7, win_length=4, gravity=True)
GOMOKU = _preset(rows=15, cols=15, win_length=5)
RENJU = _preset(rows=15, cols=15, win_length=5, renju=True)
