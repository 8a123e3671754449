#include "service/bot/connect_four/solver.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "service/bot/connect_four/book.h"
#include "service/bot/connect_four/follow_up.h"

namespace tictactoe::service::connect_four {
namespace {

// The parts of a move's rank, tuned to search the fewest positions in hard openings.
constexpr int kRankOfThreat = 32;
constexpr int kRankOfLine = 2;
constexpr int kRankOfHeight = 1;
constexpr int kRankOfSpoilingThreat = -24;

struct Child {
  State state;
  int rank;
};

}  // namespace

Solver::Solver(const Grid& grid, Options options)
    : grid_(grid), options_(std::move(options)), table_(options_.table_doublings) {
  for (Cells rest = grid.board(); rest != 0; rest = WithoutFirst(rest)) {
    const int bit = std::countr_zero(rest);
    cell_ranks_[bit] += kRankOfHeight * grid.HeightOf(FirstOf(rest));
    for (const int step : grid.Steps()) {
      if ((Grid::LineStarts(grid.board(), step) & FirstOf(rest)) == 0) continue;
      for (int i = 0; i < 4; ++i) cell_ranks_[bit + i * step] += kRankOfLine;
    }
  }
}

std::optional<bool> Solver::Reaches(const State& state, int score) {
  if (grid_.WinningMoves(state) != 0) return state.free >= score;
  if (const std::optional<bool> known = ReachesWithoutSearch(state, score)) return known;
  return Search(state, score);
}

Outcome Solver::Solve(const State& state) {
  const std::optional<bool> wins = Reaches(state, 1);
  if (!wins) return Outcome::kUnknown;
  if (*wins) return Outcome::kWin;
  const std::optional<bool> draws = Reaches(state, 0);
  if (!draws) return Outcome::kUnknown;
  return *draws ? Outcome::kDraw : Outcome::kLoss;
}

std::optional<bool> Solver::ReachesWithoutSearch(const State& state, int score) const {
  if (state.free == 0) return 0 >= score;
  if (grid_.SafeMoves(state) == 0) return 1 - state.free >= score;
  // So the mover wins no sooner than the third ply from here, and loses no sooner than the fourth.
  if (score > std::max(0, state.free - 2)) return false;
  if (score <= std::min(0, 3 - state.free)) return true;

  if (options_.book != nullptr) {
    const Outcome outcome = options_.book->Find(state);
    if (outcome == Outcome::kDraw) return 0 >= score;
    if (outcome == Outcome::kWin && score <= 1) return true;
    if (outcome == Outcome::kLoss && score >= 0) return false;
  }
  if (score >= 0 && grid_.Blocks(state) == 0) {
    const FollowUp proof = JudgeFollowUp(grid_, state);
    if (proof == FollowUp::kMoverLoses) return false;
    if (proof == FollowUp::kMoverCannotWin && score > 0) return false;
  }
  return std::nullopt;
}

std::optional<bool> Solver::Search(const State& state, int score) {
  const uint64_t key = grid_.Key(state);
  if (const std::optional<bool> known = table_.Reaches(key, score)) return known;
  if (searched_ >= options_.budget || options_.stop.stop_requested()) return std::nullopt;
  const int64_t searched_before = searched_++;

  // The mover reaches the score by any move after which the opponent doesn't reach this one.
  const int refutation = 1 - score;
  absl::InlinedVector<Child, 8> children;
  for (Cells rest = grid_.SafeMoves(state); rest != 0; rest = WithoutFirst(rest)) {
    const State after = grid_.After(state, FirstOf(rest));
    const std::optional<bool> refuted = ReachesWithoutSearch(after, refutation);
    if (refuted == false) return true;
    if (refuted == true) continue;
    table_.Prefetch(grid_.Key(after));
    children.push_back({after, Rank(state, FirstOf(rest), after)});
  }
  // The table may know a good move, even one of low rank, so it is asked about all of them first.
  bool reaches = std::ranges::any_of(children, [&](const Child& child) {
    return table_.Reaches(grid_.Key(child.state), refutation) == false;
  });
  for (auto next = children.begin(); next != children.end() && !reaches; ++next) {
    std::iter_swap(next, std::ranges::max_element(next, children.end(), {}, &Child::rank));
    const std::optional<bool> refuted = Search(next->state, refutation);
    if (!refuted) return std::nullopt;
    reaches = !*refuted;
  }
  table_.Store(key, score, reaches, searched_ - searched_before);
  return reaches;
}

int Solver::Rank(const State& before, Cells move, const State& after) const {
  // A threat just above one of the opponent's is never played.
  const Cells threats = after.their_threats & ~(after.own_threats << 1);
  int rank = cell_ranks_[std::countr_zero(move)] + kRankOfThreat * std::popcount(threats);
  // A move just below the mover's own threat lets the opponent block it.
  if ((move << 1 & before.own_threats) != 0) rank += kRankOfSpoilingThreat;
  return rank;
}

}  // namespace tictactoe::service::connect_four
