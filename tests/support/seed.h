#pragma once

namespace tictactoe {

// For everything random in tests and benchmarks, so that a run can be repeated.
inline constexpr unsigned kSeed = 348;

}  // namespace tictactoe
