#pragma once

#include <gmock/gmock.h>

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

// `start` is a reason, or more of the message that starts with it.
MATCHER_P(IsRefused, start, "") {
  *result_listener << StatusOf(arg);
  return absl::StartsWith(StatusOf(arg).message(), start);
}

}  // namespace tictactoe::test
