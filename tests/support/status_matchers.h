#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"

namespace tictactoe::test {

inline const absl::Status& StatusOf(const absl::Status& status) { return status; }

template <typename Value>
const absl::Status& StatusOf(const absl::StatusOr<Value>& result) {
  return result.status();
}

MATCHER(Succeeds, "") {
  *result_listener << StatusOf(arg);
  return StatusOf(arg).ok();
}

// As docs/api.md gives them. Throws for a word that is no reason.
inline absl::StatusCode CodeOfReason(const std::string& reason) {
  using enum absl::StatusCode;
  static const std::map<std::string, absl::StatusCode> kCodes = {
      {"BAD_CREDENTIALS", kUnauthenticated},
      {"NOT_ALLOWED", kPermissionDenied},
      {"NOT_YOUR_SEAT", kPermissionDenied},
      {"INVALID_RULES", kInvalidArgument},
      {"INVALID_REQUEST", kInvalidArgument},
      {"SEAT_TOKENS_NEED_API_KEYS", kFailedPrecondition},
      {"GAME_NOT_FOUND", kNotFound},
      {"GAME_ID_TAKEN", kAlreadyExists},
      {"MOVE_NUMBER_CONFLICT", kAborted},
      {"CURSOR_AHEAD", kOutOfRange},
      {"GAME_OVER", kFailedPrecondition},
      {"NO_SUCH_OFFER", kFailedPrecondition},
      {"OFFER_PENDING", kFailedPrecondition},
      {"CELL_OFF_BOARD", kInvalidArgument},
      {"NOT_YOUR_TURN", kFailedPrecondition},
      {"CELL_OCCUPIED", kFailedPrecondition},
      {"CANNOT_TAKE_BACK", kFailedPrecondition},
      {"COLUMN_FULL", kFailedPrecondition},
      {"CELL_UNSUPPORTED", kFailedPrecondition},
      {"FORBIDDEN_MOVE", kFailedPrecondition},
      {"TOO_MANY_GAMES", kResourceExhausted},
      {"TOO_MANY_STREAMS", kResourceExhausted},
      {"OVERLOADED", kResourceExhausted},
      {"STORE_UNAVAILABLE", kUnavailable},
      {"SHUTTING_DOWN", kUnavailable},
  };
  return kCodes.at(reason);
}

// `start` is a reason, or more of the message that starts with it. The code must be that reason's.
MATCHER_P(IsRefused, start, "") {
  const absl::Status& status = StatusOf(arg);
  *result_listener << status;
  const std::string text = start;
  const std::string reason = text.substr(0, text.find(':'));
  return status.code() == CodeOfReason(reason) &&
         absl::StartsWith(status.message(), reason + ": ") &&
         absl::StartsWith(status.message(), text);
}

}  // namespace tictactoe::test
