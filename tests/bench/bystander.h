#pragma once

#include <functional>

#include "tests/bench/report.h"
#include "tests/support/guarded_server.h"

namespace tictactoe::bench {

// While `flood` runs, two seats play a timed game, one move after another. Reports how long the
// flood took, and the slowest of those moves.
void PlayDuring(Report& report, const std::string& name, const test::GuardedServer& server,
                const std::function<void()>& flood);

}  // namespace tictactoe::bench
