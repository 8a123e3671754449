from tictactoe_client.v1 import game_pb2 as _game_pb2
from collections import abc as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

from tictactoe_client.v1.game_pb2 import Rules
from tictactoe_client.v1.game_pb2 import Clock
from tictactoe_client.v1.game_pb2 import Cell
from tictactoe_client.v1.game_pb2 import Line
from tictactoe_client.v1.game_pb2 import GameStatus
from tictactoe_client.v1.game_pb2 import Game
from tictactoe_client.v1.game_pb2 import PlayedMove
from tictactoe_client.v1.game_pb2 import Bot
from tictactoe_client.v1.game_pb2 import OpenOffer
from tictactoe_client.v1.game_pb2 import TurnOrder
from tictactoe_client.v1.game_pb2 import GameState
from tictactoe_client.v1.game_pb2 import EndReason
from tictactoe_client.v1.game_pb2 import BotLevel
from tictactoe_client.v1.game_pb2 import Outcome
from tictactoe_client.v1.game_pb2 import OfferKind
BOT_LEVEL_BEST: _game_pb2.BotLevel
BOT_LEVEL_EASY: _game_pb2.BotLevel
BOT_LEVEL_MEDIUM: _game_pb2.BotLevel
BOT_LEVEL_RANDOM: _game_pb2.BotLevel
BOT_LEVEL_UNSPECIFIED: _game_pb2.BotLevel
DESCRIPTOR: _descriptor.FileDescriptor
END_REASON_ABORTED: _game_pb2.EndReason
END_REASON_AGREED_DRAW: _game_pb2.EndReason
END_REASON_BOARD_FULL: _game_pb2.EndReason
END_REASON_FORFEIT: _game_pb2.EndReason
END_REASON_ILLEGAL_MOVE: _game_pb2.EndReason
END_REASON_LINE: _game_pb2.EndReason
END_REASON_RESIGNATION: _game_pb2.EndReason
END_REASON_TIMEOUT: _game_pb2.EndReason
END_REASON_UNSPECIFIED: _game_pb2.EndReason
GAME_STATE_ABORTED: _game_pb2.GameState
GAME_STATE_DRAWN: _game_pb2.GameState
GAME_STATE_IN_PROGRESS: _game_pb2.GameState
GAME_STATE_UNSPECIFIED: _game_pb2.GameState
GAME_STATE_WON: _game_pb2.GameState
OFFER_KIND_DRAW: _game_pb2.OfferKind
OFFER_KIND_TAKE_BACK: _game_pb2.OfferKind
OFFER_KIND_UNSPECIFIED: _game_pb2.OfferKind
OUTCOME_DRAW: _game_pb2.Outcome
OUTCOME_LOSS: _game_pb2.Outcome
OUTCOME_UNSPECIFIED: _game_pb2.Outcome
OUTCOME_WIN: _game_pb2.Outcome
TURN_ORDER_ALTERNATE: _game_pb2.TurnOrder
TURN_ORDER_FREE: _game_pb2.TurnOrder
TURN_ORDER_PLAYER_ONE_FIRST: _game_pb2.TurnOrder
TURN_ORDER_PLAYER_TWO_FIRST: _game_pb2.TurnOrder
TURN_ORDER_UNSPECIFIED: _game_pb2.TurnOrder

class AnswerOfferRequest(_message.Message):
    __slots__ = ["accept", "game_id", "kind", "move_count", "player"]
    ACCEPT_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MOVE_COUNT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    accept: bool
    game_id: str
    kind: _game_pb2.OfferKind
    move_count: int
    player: int
    def __init__(self, *, game_id: _Optional[str] = ..., player: _Optional[int] = ..., kind: _Optional[_Union[_game_pb2.OfferKind, str]] = ..., accept: bool = ..., move_count: _Optional[int] = ...) -> None: ...

class AnswerOfferResponse(_message.Message):
    __slots__ = ["status"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class AwaitTurnRequest(_message.Message):
    __slots__ = ["game_id", "offers", "player"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    OFFERS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    offers: bool
    player: int
    def __init__(self, *, game_id: _Optional[str] = ..., player: _Optional[int] = ..., offers: bool = ...) -> None: ...

class AwaitTurnResponse(_message.Message):
    __slots__ = ["board", "forbidden", "game"]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    FORBIDDEN_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    board: _containers.MutableSequence[str]
    forbidden: _containers.MutableSequence[_game_pb2.Cell]
    game: _game_pb2.Game
    def __init__(self, *, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., board: _Optional[_Iterable[str]] = ..., forbidden: _Optional[_Iterable[_Union[_game_pb2.Cell, _Mapping]]] = ...) -> None: ...

class CreateGameRequest(_message.Message):
    __slots__ = ["bots", "game_id", "labels", "players", "rules", "seat_tokens", "watch_token"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, *, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    BOTS_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SEAT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    WATCH_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.MutableSequence[_game_pb2.Bot]
    game_id: str
    labels: _containers.MutableMapping[str, str]
    players: _containers.MutableSequence[str]
    rules: _game_pb2.Rules
    seat_tokens: _containers.MutableSequence[str]
    watch_token: str
    def __init__(self, *, rules: _Optional[_Union[_game_pb2.Rules, _Mapping]] = ..., game_id: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., seat_tokens: _Optional[_Iterable[str]] = ..., players: _Optional[_Iterable[str]] = ..., watch_token: _Optional[str] = ..., bots: _Optional[_Iterable[_Union[_game_pb2.Bot, _Mapping]]] = ...) -> None: ...

class CreateGameResponse(_message.Message):
    __slots__ = ["game"]
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, *, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class DeleteGameRequest(_message.Message):
    __slots__ = ["game_id"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, *, game_id: _Optional[str] = ...) -> None: ...

class DeleteGameResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class EndGameRequest(_message.Message):
    __slots__ = ["game_id", "note", "player", "reason"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    note: str
    player: int
    reason: _game_pb2.EndReason
    def __init__(self, *, game_id: _Optional[str] = ..., reason: _Optional[_Union[_game_pb2.EndReason, str]] = ..., player: _Optional[int] = ..., note: _Optional[str] = ...) -> None: ...

class EndGameResponse(_message.Message):
    __slots__ = ["status"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class GetGameRequest(_message.Message):
    __slots__ = ["game_id"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, *, game_id: _Optional[str] = ...) -> None: ...

class GetGameResponse(_message.Message):
    __slots__ = ["board", "forbidden", "game"]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    FORBIDDEN_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    board: _containers.MutableSequence[str]
    forbidden: _containers.MutableSequence[_game_pb2.Cell]
    game: _game_pb2.Game
    def __init__(self, *, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., board: _Optional[_Iterable[str]] = ..., forbidden: _Optional[_Iterable[_Union[_game_pb2.Cell, _Mapping]]] = ...) -> None: ...

class GetStandingsRequest(_message.Message):
    __slots__ = ["labels", "limit", "player"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, *, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    LABELS_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    labels: _containers.MutableMapping[str, str]
    limit: int
    player: str
    def __init__(self, *, labels: _Optional[_Mapping[str, str]] = ..., player: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class GetStandingsResponse(_message.Message):
    __slots__ = ["standings"]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    standings: _containers.MutableSequence[Standing]
    def __init__(self, *, standings: _Optional[_Iterable[_Union[Standing, _Mapping]]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ["labels", "page_size", "page_token", "player", "state"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, *, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    LABELS_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    labels: _containers.MutableMapping[str, str]
    page_size: int
    page_token: str
    player: str
    state: _game_pb2.GameState
    def __init__(self, *, state: _Optional[_Union[_game_pb2.GameState, str]] = ..., labels: _Optional[_Mapping[str, str]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., player: _Optional[str] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ["games", "next_page_token"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.MutableSequence[_game_pb2.Game]
    next_page_token: str
    def __init__(self, *, games: _Optional[_Iterable[_Union[_game_pb2.Game, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListMovesRequest(_message.Message):
    __slots__ = ["game_id", "page_size", "page_token"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    page_size: int
    page_token: str
    def __init__(self, *, game_id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMovesResponse(_message.Message):
    __slots__ = ["moves", "next_page_token"]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.MutableSequence[_game_pb2.PlayedMove]
    next_page_token: str
    def __init__(self, *, moves: _Optional[_Iterable[_Union[_game_pb2.PlayedMove, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class MoveRequest(_message.Message):
    __slots__ = ["col", "drop", "game_id", "move_number", "player", "row"]
    COL_FIELD_NUMBER: _ClassVar[int]
    DROP_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    col: int
    drop: bool
    game_id: str
    move_number: int
    player: int
    row: int
    def __init__(self, *, game_id: _Optional[str] = ..., row: _Optional[int] = ..., col: _Optional[int] = ..., player: _Optional[int] = ..., move_number: _Optional[int] = ..., drop: bool = ...) -> None: ...

class MoveResponse(_message.Message):
    __slots__ = ["status"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class MoveResult(_message.Message):
    __slots__ = ["rejection", "status"]
    REJECTION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    rejection: Rejection
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ..., rejection: _Optional[_Union[Rejection, _Mapping]] = ...) -> None: ...

class OfferRequest(_message.Message):
    __slots__ = ["game_id", "kind", "move_count", "player"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MOVE_COUNT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    kind: _game_pb2.OfferKind
    move_count: int
    player: int
    def __init__(self, *, game_id: _Optional[str] = ..., player: _Optional[int] = ..., kind: _Optional[_Union[_game_pb2.OfferKind, str]] = ..., move_count: _Optional[int] = ...) -> None: ...

class OfferResponse(_message.Message):
    __slots__ = ["status"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ["moves"]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.MutableSequence[MoveRequest]
    def __init__(self, *, moves: _Optional[_Iterable[_Union[MoveRequest, _Mapping]]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.MutableSequence[MoveResult]
    def __init__(self, *, results: _Optional[_Iterable[_Union[MoveResult, _Mapping]]] = ...) -> None: ...

class Rejection(_message.Message):
    __slots__ = ["code", "message", "reason"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    code: int
    message: str
    reason: str
    def __init__(self, *, code: _Optional[int] = ..., reason: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class ResignRequest(_message.Message):
    __slots__ = ["game_id", "player"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    player: int
    def __init__(self, *, game_id: _Optional[str] = ..., player: _Optional[int] = ...) -> None: ...

class ResignResponse(_message.Message):
    __slots__ = ["status"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class ReviewGameRequest(_message.Message):
    __slots__ = ["game_id"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    def __init__(self, *, game_id: _Optional[str] = ...) -> None: ...

class ReviewGameResponse(_message.Message):
    __slots__ = ["moves"]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.MutableSequence[ReviewedMove]
    def __init__(self, *, moves: _Optional[_Iterable[_Union[ReviewedMove, _Mapping]]] = ...) -> None: ...

class ReviewedMove(_message.Message):
    __slots__ = ["after", "before", "better", "cell", "move_number", "player"]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    BETTER_FIELD_NUMBER: _ClassVar[int]
    CELL_FIELD_NUMBER: _ClassVar[int]
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    after: _game_pb2.Outcome
    before: _game_pb2.Outcome
    better: _game_pb2.Cell
    cell: _game_pb2.Cell
    move_number: int
    player: int
    def __init__(self, *, move_number: _Optional[int] = ..., player: _Optional[int] = ..., cell: _Optional[_Union[_game_pb2.Cell, _Mapping]] = ..., before: _Optional[_Union[_game_pb2.Outcome, str]] = ..., after: _Optional[_Union[_game_pb2.Outcome, str]] = ..., better: _Optional[_Union[_game_pb2.Cell, _Mapping]] = ...) -> None: ...

class Standing(_message.Message):
    __slots__ = ["draws", "losses", "player", "wins"]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    draws: int
    losses: int
    player: str
    wins: int
    def __init__(self, *, player: _Optional[str] = ..., wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ...) -> None: ...

class SuggestMoveRequest(_message.Message):
    __slots__ = ["game_id", "level", "player", "seed"]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    game_id: str
    level: _game_pb2.BotLevel
    player: int
    seed: int
    def __init__(self, *, game_id: _Optional[str] = ..., level: _Optional[_Union[_game_pb2.BotLevel, str]] = ..., seed: _Optional[int] = ..., player: _Optional[int] = ...) -> None: ...

class SuggestMoveResponse(_message.Message):
    __slots__ = ["cell", "outcome"]
    CELL_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    cell: _game_pb2.Cell
    outcome: _game_pb2.Outcome
    def __init__(self, *, cell: _Optional[_Union[_game_pb2.Cell, _Mapping]] = ..., outcome: _Optional[_Union[_game_pb2.Outcome, str]] = ...) -> None: ...

class TakeBackRequest(_message.Message):
    __slots__ = ["count", "game_id", "move_number"]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    MOVE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    count: int
    game_id: str
    move_number: int
    def __init__(self, *, game_id: _Optional[str] = ..., count: _Optional[int] = ..., move_number: _Optional[int] = ...) -> None: ...

class TakeBackResponse(_message.Message):
    __slots__ = ["status"]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    status: _game_pb2.GameStatus
    def __init__(self, *, status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class WatchGameRequest(_message.Message):
    __slots__ = ["after_move", "game_id"]
    AFTER_MOVE_FIELD_NUMBER: _ClassVar[int]
    GAME_ID_FIELD_NUMBER: _ClassVar[int]
    after_move: int
    game_id: str
    def __init__(self, *, game_id: _Optional[str] = ..., after_move: _Optional[int] = ...) -> None: ...

class WatchGameResponse(_message.Message):
    __slots__ = ["moves", "status"]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.MutableSequence[_game_pb2.PlayedMove]
    status: _game_pb2.GameStatus
    def __init__(self, *, moves: _Optional[_Iterable[_Union[_game_pb2.PlayedMove, _Mapping]]] = ..., status: _Optional[_Union[_game_pb2.GameStatus, _Mapping]] = ...) -> None: ...

class WatchGamesRequest(_message.Message):
    __slots__ = ["cursor", "from_now", "labels", "player"]
    class LabelsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, *, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    FROM_NOW_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    from_now: bool
    labels: _containers.MutableMapping[str, str]
    player: str
    def __init__(self, *, labels: _Optional[_Mapping[str, str]] = ..., player: _Optional[str] = ..., cursor: _Optional[str] = ..., from_now: bool = ...) -> None: ...

class WatchGamesResponse(_message.Message):
    __slots__ = ["cursor", "games"]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    games: _containers.MutableSequence[_game_pb2.Game]
    def __init__(self, *, games: _Optional[_Iterable[_Union[_game_pb2.Game, _Mapping]]] = ..., cursor: _Optional[str] = ...) -> None: ...
