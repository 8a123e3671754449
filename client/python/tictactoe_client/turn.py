"""What play_as tells a move function."""

import time
from typing import Any, TypedDict

from google.protobuf.json_format import MessageToDict

from . import v1

# Rows from the top. A cell is 0 if it is free, and else its player, 1 or 2.
Board = list[list[int]]

# A function that thinks for as long as it may needs a limit. `tictactoe autoplay` gives the same.
_UNTIMED_MOVE_MS = 5000


class Turn(TypedDict):
    """The line that `tictactoe match` sends to an agent. A cell is [row, col]."""

    game_id: str
    rules: dict[str, Any]  # Every rule, under the API's names.
    player: int
    board: list[str]  # A string a row, of X, O and dots.
    moves: list[list[int]]  # The marks that stand, in order.
    legal: list[list[int]]  # With gravity, the cells on which a mark would land.
    time_left_ms: int  # For this move.
    refused: str  # Why the last answer was illegal, when the function is asked again.


def board_of(position: v1.AwaitTurnResponse) -> Board:
    return [[".XO".index(mark) for mark in row] for row in position.board]


def turn_of(position: v1.AwaitTurnResponse, player: int, marks: list[v1.PlayedMove],
            refused: str) -> Turn:
    return Turn(game_id=position.game.game_id, rules=_every_rule(position.game.rules),
                player=player, board=list(position.board),
                moves=[[mark.row, mark.col] for mark in marks], legal=_legal_cells(position),
                time_left_ms=_time_left_ms(position.game.status), refused=refused)


def _every_rule(rules: v1.Rules) -> dict[str, Any]:
    # MessageToDict alone would leave out the rules that are off, and a cell's zeros.
    clock = MessageToDict(rules.clock, preserving_proto_field_name=True)
    return {field.name: getattr(rules, field.name) for field in rules.DESCRIPTOR.fields} | {
        "turn_order": MessageToDict(rules)["turnOrder"],
        "clock": clock | {"untimed_first_move": rules.clock.untimed_first_move},
        "opening": [{"row": cell.row, "col": cell.col} for cell in rules.opening],
    }


def _legal_cells(position: v1.AwaitTurnResponse) -> list[list[int]]:
    board = list(position.board)
    forbidden = {(cell.row, cell.col) for cell in position.forbidden}
    gravity = position.game.rules.gravity

    def is_supported(row: int, col: int) -> bool:
        return not gravity or row + 1 == len(board) or board[row + 1][col] != "."

    cells = [[row, col] for row, marks in enumerate(board) for col, mark in enumerate(marks)
             if mark == "." and is_supported(row, col) and (row, col) not in forbidden]
    return sorted(cells, key=lambda cell: cell[1]) if gravity else cells


def _time_left_ms(status: v1.GameStatus) -> int:
    if not status.HasField("turn_deadline"):
        return _UNTIMED_MOVE_MS
    return max(0, int(status.turn_deadline.ToMilliseconds() - time.time() * 1000))
