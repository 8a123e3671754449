#pragma once

#include <initializer_list>
#include <utility>

#include "absl/strings/string_view.h"

namespace tictactoe::service {

enum class LogLevel { kInfo, kWarning, kError };

// Lines below this level are dropped.
void SetLogLevel(LogLevel lowest);

// Writes one logfmt line to standard error, from a thread of its own so that no caller waits for
// it. Values are quoted and escaped, so no text can forge a field or a line. Thread-safe.
void Log(LogLevel level, absl::string_view event,
         std::initializer_list<std::pair<absl::string_view, absl::string_view>> fields = {});

// Logs the event each time that a step of long work passes another tenth of the `total`.
void LogProgress(absl::string_view event, int64_t done_before, int64_t done, int64_t total);

}  // namespace tictactoe::service
