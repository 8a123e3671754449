#pragma once

// The reasons that the server gives for its errors, to compare with ReasonOf(). The manual's api.md
// says what each means. A newer server may give others.

namespace tictactoe::reasons {

inline constexpr char kBadCredentials[] = "BAD_CREDENTIALS";
inline constexpr char kNotAllowed[] = "NOT_ALLOWED";
inline constexpr char kNotYourSeat[] = "NOT_YOUR_SEAT";
inline constexpr char kInvalidRules[] = "INVALID_RULES";
inline constexpr char kInvalidRequest[] = "INVALID_REQUEST";
inline constexpr char kSeatTokensNeedApiKeys[] = "SEAT_TOKENS_NEED_API_KEYS";
inline constexpr char kGameNotFound[] = "GAME_NOT_FOUND";
inline constexpr char kGameIdTaken[] = "GAME_ID_TAKEN";
inline constexpr char kMoveNumberConflict[] = "MOVE_NUMBER_CONFLICT";
inline constexpr char kCursorAhead[] = "CURSOR_AHEAD";
inline constexpr char kGameOver[] = "GAME_OVER";
inline constexpr char kNoSuchOffer[] = "NO_SUCH_OFFER";
inline constexpr char kOfferPending[] = "OFFER_PENDING";
inline constexpr char kCannotTakeBack[] = "CANNOT_TAKE_BACK";
inline constexpr char kCellOffBoard[] = "CELL_OFF_BOARD";
inline constexpr char kNotYourTurn[] = "NOT_YOUR_TURN";
inline constexpr char kCellOccupied[] = "CELL_OCCUPIED";
inline constexpr char kColumnFull[] = "COLUMN_FULL";
inline constexpr char kCellUnsupported[] = "CELL_UNSUPPORTED";
inline constexpr char kForbiddenMove[] = "FORBIDDEN_MOVE";
inline constexpr char kTooManyGames[] = "TOO_MANY_GAMES";
inline constexpr char kTooManyStreams[] = "TOO_MANY_STREAMS";
inline constexpr char kOverloaded[] = "OVERLOADED";
inline constexpr char kStoreUnavailable[] = "STORE_UNAVAILABLE";
inline constexpr char kShuttingDown[] = "SHUTTING_DOWN";

}  // namespace tictactoe::reasons
