#pragma once

#include "absl/strings/str_cat.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {

// An error that reads like one of the server's: `REASON: explanation`.
template <typename... Pieces>
absl::Status Refusal(absl::StatusCode code, absl::string_view reason,
                     const Pieces&... explanation) {
  return ErrorWithReason(code, reason, absl::StrCat(reason, ": ", explanation...));
}

// The same error with another message.
inline absl::Status Reworded(const absl::Status& error, absl::string_view message) {
  return ErrorWithReason(error.code(), ReasonOf(error), message);
}

}  // namespace tictactoe::cli
