#include "service/bot/connect_four/book.h"

#include <algorithm>

#include "absl/container/btree_map.h"

namespace tictactoe::service::connect_four {
namespace {

constexpr std::string_view kBookOutcomes =
#include "service/bot/connect_four/book.inc"
    ;

// The same for a position and its mirror image.
uint64_t BookKey(const Grid& grid, const State& state) {
  return std::min(grid.Key(state), grid.Mirror(grid.Key(state)));
}

}  // namespace

const Book& Book::Get() {
  static const Book* const book = new Book;
  return *book;
}

std::vector<State> Book::Positions() {
  const Grid grid(kRows, kCols);
  std::vector<State> states = {grid.Empty()};
  for (int marks = 0; marks < kMarks; ++marks) {
    absl::btree_map<uint64_t, State> next;
    for (const State& state : states) {
      const Cells moves = grid.Playable(state) & ~grid.WinningMoves(state);
      for (Cells rest = moves; rest != 0; rest = WithoutFirst(rest)) {
        const State after = grid.After(state, FirstOf(rest));
        next.emplace(BookKey(grid, after), after);
      }
    }
    states.clear();
    for (const auto& [key, state] : next) states.push_back(state);
  }
  return states;
}

Book::Book() {
  for (const State& state : Positions()) keys_.push_back(BookKey(grid_, state));
}

Outcome Book::LookUp(const State& state) const {
  const auto found = std::ranges::equal_range(keys_, BookKey(grid_, state));
  if (found.empty()) return Outcome::kUnknown;
  return static_cast<Outcome>(kLetters.find(kBookOutcomes.at(found.begin() - keys_.begin())));
}

}  // namespace tictactoe::service::connect_four
