#pragma once

#include <string_view>
#include <vector>

#include "service/bot/connect_four/grid.h"
#include "service/bot/outcome.h"

namespace tictactoe::service::connect_four {

// The outcome of each position that a game of Connect Four can be in after eight moves. With it, no
// search from an earlier position goes further than that. Thread-safe.
class Book {
 public:
  static constexpr int kRows = 6;
  static constexpr int kCols = 7;
  static constexpr int kMarks = 8;
  // The letter for each Outcome in book.inc, which has one for each of Positions().
  static constexpr std::string_view kLetters = "?WDL";

  // The first call works out which position each letter is for.
  static const Book& Get();
  // One of each pair of mirror images, in a fixed order.
  static std::vector<State> Positions();

  // Unknown for a position that is not in the book.
  Outcome Find(const State& state) const {
    return state.free == kRows * kCols - kMarks ? LookUp(state) : Outcome::kUnknown;
  }

 private:
  Book();
  Outcome LookUp(const State& state) const;

  const Grid grid_{kRows, kCols};
  std::vector<uint64_t> keys_;  // Of Positions(), which are in order of them.
};

}  // namespace tictactoe::service::connect_four
