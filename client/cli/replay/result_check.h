#pragma once

// Holds a game to what its file says of the result, whichever format that is in.

#include <optional>

#include "absl/status/status.h"
#include "client/formats/record.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

// What to do with a result that the board didn't decide, when the file doesn't say what did.
enum class UnstatedEnding { kLeaveUnfinished, kForfeit };

// How to end a game that the board hasn't ended. Nothing if it is to stay as it is.
std::optional<formats::End> EndingFor(const formats::Result& result, UnstatedEnding unstated);

// Each is EXPECTATION_FAILED if the status contradicts the file.
absl::Status CheckOutcome(formats::Outcome expected, const v1::GameStatus& status);
// Call it after any ending that EndingFor gave.
absl::Status CheckResult(const formats::Result& result, const v1::GameStatus& status);

}  // namespace tictactoe::cli
