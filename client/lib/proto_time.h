#pragma once

#include "absl/time/time.h"

namespace tictactoe {

// For a Timestamp, the time since 1970.
template <typename DurationOrTimestamp>
absl::Duration FromProto(const DurationOrTimestamp& time) {
  return absl::Seconds(time.seconds()) + absl::Nanoseconds(time.nanos());
}

}  // namespace tictactoe
