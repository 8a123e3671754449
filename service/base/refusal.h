#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tictactoe::service {

// Why a request failed. Callers' programs depend on both the name and the code.
struct Reason {
  absl::string_view name;
  absl::StatusCode code;
};

namespace reason {
using enum absl::StatusCode;
inline constexpr Reason kBadCredentials{"BAD_CREDENTIALS", kUnauthenticated};
inline constexpr Reason kNotAllowed{"NOT_ALLOWED", kPermissionDenied};
inline constexpr Reason kNotYourSeat{"NOT_YOUR_SEAT", kPermissionDenied};
inline constexpr Reason kInvalidRules{"INVALID_RULES", kInvalidArgument};
inline constexpr Reason kInvalidRequest{"INVALID_REQUEST", kInvalidArgument};
inline constexpr Reason kSeatTokensNeedApiKeys{"SEAT_TOKENS_NEED_API_KEYS", kFailedPrecondition};
inline constexpr Reason kGameNotFound{"GAME_NOT_FOUND", kNotFound};
inline constexpr Reason kGameIdTaken{"GAME_ID_TAKEN", kAlreadyExists};
inline constexpr Reason kMoveNumberConflict{"MOVE_NUMBER_CONFLICT", kAborted};
inline constexpr Reason kCursorAhead{"CURSOR_AHEAD", kOutOfRange};
inline constexpr Reason kGameOver{"GAME_OVER", kFailedPrecondition};
inline constexpr Reason kNoSuchOffer{"NO_SUCH_OFFER", kFailedPrecondition};
inline constexpr Reason kOfferPending{"OFFER_PENDING", kFailedPrecondition};
inline constexpr Reason kCannotTakeBack{"CANNOT_TAKE_BACK", kFailedPrecondition};
inline constexpr Reason kCellOffBoard{"CELL_OFF_BOARD", kInvalidArgument};
inline constexpr Reason kNotYourTurn{"NOT_YOUR_TURN", kFailedPrecondition};
inline constexpr Reason kCellOccupied{"CELL_OCCUPIED", kFailedPrecondition};
inline constexpr Reason kColumnFull{"COLUMN_FULL", kFailedPrecondition};
inline constexpr Reason kCellUnsupported{"CELL_UNSUPPORTED", kFailedPrecondition};
inline constexpr Reason kForbiddenMove{"FORBIDDEN_MOVE", kFailedPrecondition};
inline constexpr Reason kTooManyGames{"TOO_MANY_GAMES", kResourceExhausted};
inline constexpr Reason kTooManyStreams{"TOO_MANY_STREAMS", kResourceExhausted};
inline constexpr Reason kOverloaded{"OVERLOADED", kResourceExhausted};
inline constexpr Reason kStoreUnavailable{"STORE_UNAVAILABLE", kUnavailable};
inline constexpr Reason kShuttingDown{"SHUTTING_DOWN", kUnavailable};
}  // namespace reason

inline constexpr absl::string_view kReasonPayload = "tictactoe/reason";

// An error whose message reads `REASON: what was wrong and what is valid`, and which carries the
// reason as a payload.
template <typename... Pieces>
absl::Status Refusal(Reason reason, const Pieces&... explanation) {
  absl::Status status(reason.code, absl::StrCat(reason.name, ": ", explanation...));
  status.SetPayload(kReasonPayload, absl::Cord(reason.name));
  return status;
}

// The cause may name hosts and users, so that is for the operator alone.
inline absl::Status StoreIsDown() {
  return Refusal(reason::kStoreUnavailable,
                 "the database is down or full; try again, a move with its move_number");
}

inline absl::Status ShuttingDown() {
  return Refusal(reason::kShuttingDown, "this server is stopping; try again, or try another");
}

// The reason's name. Empty for a status that Refusal didn't make, whatever its message says.
inline std::string ReasonOf(const absl::Status& status) {
  return std::string(status.GetPayload(kReasonPayload).value_or(absl::Cord()));
}

inline bool Is(const absl::Status& status, Reason reason) {
  return status.code() == reason.code && ReasonOf(status) == reason.name;
}

}  // namespace tictactoe::service
