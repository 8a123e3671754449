from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from collections import abc as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

BOT_LEVEL_BEST: BotLevel
BOT_LEVEL_EASY: BotLevel
BOT_LEVEL_MEDIUM: BotLevel
BOT_LEVEL_RANDOM: BotLevel
BOT_LEVEL_UNSPECIFIED: BotLevel
DESCRIPTOR: _descriptor.FileDescriptor
END_REASON_ABORTED: EndReason
END_REASON_AGREED_DRAW: EndReason
END_REASON_BOARD_FULL: EndReason
END_REASON_FORFEIT: EndReason
END_REASON_ILLEGAL_MOVE: EndReason
END_REASON_LINE: EndReason
END_REASON_RESIGNATION: EndReason
END_REASON_TIMEOUT: EndReason
END_REASON_UNSPECIFIED: EndReason
GAME_STATE_ABORTED: GameState
GAME_STATE_DRAWN: GameState
GAME_STATE_IN_PROGRESS: GameState
GAME_STATE_UNSPECIFIED: GameState
GAME_STATE_WON: GameState
OFFER_KIND_DRAW: OfferKind
OFFER_KIND_TAKE_BACK: OfferKind
OFFER_KIND_UNSPECIFIED: OfferKind
OUTCOME_DRAW: Outcome
OUTCOME_LOSS: Outcome
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_WIN: Outcome
TURN_ORDER_ALTERNATE: TurnOrder
TURN_ORDER_FREE: TurnOrder
TURN_ORDER_PLAYER_ONE_FIRST: TurnOrder
TURN_ORDER_PLAYER_TWO_FIRST: TurnOrder
TURN_ORDER_UNSPECIFIED: TurnOrder

class Bot(_message.Message):
    __slots__ = ["level", "player", "seed"]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    level: BotLevel
    player: int
    seed: int
    def __init__(self, *, player: _Optional[int] = ..., level: _Optional[_Union[BotLevel, str]] = ..., seed: _Optional[int] = ...) -> None: ...

class Cell(_message.Message):
    __slots__ = ["col", "row"]
    COL_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    col: int
    row: int
    def __init__(self, *, row: _Optional[int] = ..., col: _Optional[int] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ["increment", "outage_grace", "per_move", "start_delay", "total", "untimed_first_move"]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    OUTAGE_GRACE_FIELD_NUMBER: _ClassVar[int]
    PER_MOVE_FIELD_NUMBER: _ClassVar[int]
    START_DELAY_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    UNTIMED_FIRST_MOVE_FIELD_NUMBER: _ClassVar[int]
    increment: _duration_pb2.Duration
    outage_grace: _duration_pb2.Duration
    per_move: _duration_pb2.Duration
    start_delay: _duration_pb2.Duration
    total: _duration_pb2.Duration
    untimed_first_move: bool
    def __init__(self, *, per_move: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., total: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., increment: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., start_delay: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., outage_grace: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., untimed_first_move: bool = ...) -> None: ...

class Game(_message.Message):
    __slots__ = ["bots", "create_time", "end_time", "game_id", "labels", "players", "rules", "status"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, *, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    BOTS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.MutableSequence[Bot]
    create_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    game_id: str
    labels: _containers.MutableMapping[str, str]
    players: _containers.MutableSequence[str]
    rules: Rules
    status: GameStatus
    def __init__(self, *, game_id: _Optional[str] = ..., rules: _Optional[_Union[Rules, _Mapping]] = ..., status: _Optional[_Union[GameStatus, _Mapping]] = ..., labels: _Optional[_Mapping[str, str]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., players: _Optional[_Iterable[str]] = ..., end_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., bots: _Optional[_Iterable[_Union[Bot, _Mapping]]] = ...) -> None: ...

class GameStatus(_message.Message):
    __slots__ = ["end_reason", "last_cell", "move_count", "next_player", "note", "offer", "state", "taken_back", "time_left", "turn_deadline", "winner", "winning_line"]
    END_REASON_FIELD_NUMBER: _ClassVar[int]
    LAST_CELL_FIELD_NUMBER: _ClassVar[int]
    MOVE_COUNT_FIELD_NUMBER: _ClassVar[int]
    NEXT_PLAYER_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    OFFER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TAKEN_BACK_FIELD_NUMBER: _ClassVar[int]
    TIME_LEFT_FIELD_NUMBER: _ClassVar[int]
    TURN_DEADLINE_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    WINNING_LINE_FIELD_NUMBER: _ClassVar[int]
    end_reason: EndReason
    last_cell: Cell
    move_count: int
    next_player: int
    note: str
    offer: OpenOffer
    state: GameState
    taken_back: int
    time_left: _containers.MutableSequence[_duration_pb2.Duration]
    turn_deadline: _timestamp_pb2.Timestamp
    winner: int
    winning_line: Line
    def __init__(self, *, state: _Optional[_Union[GameState, str]] = ..., winner: _Optional[int] = ..., end_reason: _Optional[_Union[EndReason, str]] = ..., next_player: _Optional[int] = ..., move_count: _Optional[int] = ..., winning_line: _Optional[_Union[Line, _Mapping]] = ..., turn_deadline: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., time_left: _Optional[_Iterable[_Union[_duration_pb2.Duration, _Mapping]]] = ..., last_cell: _Optional[_Union[Cell, _Mapping]] = ..., note: _Optional[str] = ..., taken_back: _Optional[int] = ..., offer: _Optional[_Union[OpenOffer, _Mapping]] = ...) -> None: ...

class Line(_message.Message):
    __slots__ = ["first", "last"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    first: Cell
    last: Cell
    def __init__(self, *, first: _Optional[_Union[Cell, _Mapping]] = ..., last: _Optional[_Union[Cell, _Mapping]] = ...) -> None: ...

class OpenOffer(_message.Message):
    __slots__ = ["kind", "player"]
    KIND_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    kind: OfferKind
    player: int
    def __init__(self, *, player: _Optional[int] = ..., kind: _Optional[_Union[OfferKind, str]] = ...) -> None: ...

class PlayedMove(_message.Message):
    __slots__ = ["col", "move_number", "play_time", "player", "row", "takes_back"]
    COL_FIELD_NUMBER: _ClassVar[int]
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    PLAY_TIME_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    TAKES_BACK_FIELD_NUMBER: _ClassVar[int]
    col: int
    move_number: int
    play_time: _timestamp_pb2.Timestamp
    player: int
    row: int
    takes_back: bool
    def __init__(self, *, move_number: _Optional[int] = ..., row: _Optional[int] = ..., col: _Optional[int] = ..., player: _Optional[int] = ..., play_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., takes_back: bool = ...) -> None: ...

class Rules(_message.Message):
    __slots__ = ["clock", "cols", "exact_length", "gravity", "illegal_move_loses", "opening", "renju", "rows", "turn_order", "win_length"]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    COLS_FIELD_NUMBER: _ClassVar[int]
    EXACT_LENGTH_FIELD_NUMBER: _ClassVar[int]
    GRAVITY_FIELD_NUMBER: _ClassVar[int]
    ILLEGAL_MOVE_LOSES_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    RENJU_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    TURN_ORDER_FIELD_NUMBER: _ClassVar[int]
    WIN_LENGTH_FIELD_NUMBER: _ClassVar[int]
    clock: Clock
    cols: int
    exact_length: bool
    gravity: bool
    illegal_move_loses: bool
    opening: _containers.MutableSequence[Cell]
    renju: bool
    rows: int
    turn_order: TurnOrder
    win_length: int
    def __init__(self, *, rows: _Optional[int] = ..., cols: _Optional[int] = ..., win_length: _Optional[int] = ..., exact_length: bool = ..., turn_order: _Optional[_Union[TurnOrder, str]] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., gravity: bool = ..., renju: bool = ..., illegal_move_loses: bool = ..., opening: _Optional[_Iterable[_Union[Cell, _Mapping]]] = ...) -> None: ...

class TurnOrder(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class GameState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EndReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class BotLevel(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class OfferKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
