#pragma once

#include <functional>

#include "tests/bench/report.h"
#include "tests/support/guarded_server.h"

namespace tictactoe::bench {

// While `flood` runs, two seats play a timed game, one move after another. Reports how long the
// flood took, and the slowest of those moves.
void PlayDuring(Report& report, const std::string& name, const test::GuardedServer& server,
                const std::function<void()>& flood);

// Plays gomoku against an EASY bot. Gives the time from the answer to each Move until AwaitTurn has
// the reply, in milliseconds.
std::vector<double> TimeRepliesOfBot(const test::Caller& owner);

}  // namespace tictactoe::bench
