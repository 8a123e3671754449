#pragma once

#include <chrono>

#include "absl/status/status.h"

namespace tictactoe::service {

// Each includes those before it. A call is slow if it is unary and takes over 100 ms.
enum class LoggedCalls { kNone, kFailed, kSlow, kAll };

// Call it before any call arrives.
void SetLoggedCalls(LoggedCalls which);

bool LogsAnyCalls();
bool ShouldLogCall(const absl::Status& outcome, bool unary, std::chrono::nanoseconds time);

// What isn't known is empty. What a caller chose may be any bytes, and is cut short.
struct CallLine {
  absl::string_view rpc;
  absl::string_view game_id;
  absl::string_view key_name;
  absl::string_view peer;
  absl::string_view outcome;  // OK, a refusal's reason, or else a status code's name.
  std::chrono::nanoseconds time{};
  absl::string_view request_id;
  absl::string_view traceparent;
};

void LogCall(const CallLine& call);

}  // namespace tictactoe::service
