// An iterative-deepening alpha-beta search, which solves late positions within its budget. A set of
// cells is a bitboard: a bit a cell, column by column from the bottom, with a spare bit above each.

#include <algorithm>
#include <bit>

#include "absl/container/inlined_vector.h"
#include "service/bot/searches.h"
#include "service/bot/transpositions.h"

namespace tictactoe::service {
namespace {

using Cells = uint64_t;

constexpr int64_t kBudget = 700'000;  // In positions.
constexpr int kMaxRows = 15;          // Three diagonal steps must be a shift of under 64 bits.
constexpr int kThreatValue = 12;
constexpr int kThreatOnOwnRowValue = 30;

class ConnectFourSearch {
 public:
  ConnectFourSearch(const Turn& turn, uint64_t salt) : rows_(turn.rules.rows), salt_(salt) {
    for (int bit = 0; bit < (rows_ + 1) * turn.rules.cols; ++bit) {
      const int height = bit % (rows_ + 1);
      if (height == rows_) continue;
      const Cells cell = Cells{1} << bit;
      board_ |= cell;
      if (height == 0) bottom_ |= cell;
      // As the board fills, the last player to move tends to get every second row from the top.
      if ((rows_ - height) % 2 == 1) last_movers_rows_ |= cell;
      if (turn.board.Has({CellOf(bit), turn.player})) own_ |= cell;
      if (!turn.board.IsFree(CellOf(bit))) taken_ |= cell;
    }
    for (const int step : Steps()) {
      for (Cells starts = board_ & board_ >> step & board_ >> 2 * step & board_ >> 3 * step;
           starts != 0; starts &= starts - 1) {
        for (int i = 0; i < 4; ++i) ++lines_through_[std::countr_zero(starts) + i * step];
      }
    }
  }

  std::optional<Cell> BestMove() {
    const int free = std::popcount(board_ & ~taken_);
    for (int depth = 1; depth <= free && work_ < kBudget; ++depth) {
      if (IsDecided(Score(own_, taken_, 0, depth, -kWin, kWin, 0))) break;
    }
    return best_ < 0 ? std::nullopt : std::optional(CellOf(best_));
  }

 private:
  std::array<int, 4> Steps() const { return {1, rows_, rows_ + 1, rows_ + 2}; }
  Cell CellOf(int bit) const { return {rows_ - 1 - bit % (rows_ + 1), bit / (rows_ + 1)}; }

  // The free cells that would give these marks four in a row.
  Cells Threats(Cells marks, Cells taken) const {
    Cells threats = 0;
    for (const int step : Steps()) {
      const Cells two_before = marks << step & marks << 2 * step,
                  two_after = marks >> step & marks >> 2 * step;
      threats |= (two_before & (marks << 3 * step | marks >> step)) |
                 (two_after & (marks >> 3 * step | marks << step));
    }
    return threats & board_ & ~taken;
  }

  int Evaluate(Cells own_threats, Cells their_threats, int free) const {
    const Cells own_rows = free % 2 == 1 ? last_movers_rows_ : ~last_movers_rows_;
    return kThreatValue * (std::popcount(own_threats) - std::popcount(their_threats)) +
           kThreatOnOwnRowValue *
               (std::popcount(own_threats & own_rows) - std::popcount(their_threats & ~own_rows));
  }

  // The score for the side to move, which has the marks `own` and can't win at once. `lead` is the
  // sum of lines_through_ over its marks since the root, less the same sum for the opponent.
  int Score(Cells own, Cells taken, int lead, int depth, int alpha, int beta, int ply) {
    ++work_;
    const Cells playable = (taken + bottom_) & board_, their_threats = Threats(own ^ taken, taken);
    const Cells forced = playable & their_threats;
    const Cells safe = (forced != 0 ? forced : playable) & ~(their_threats >> 1);
    const int free = std::popcount(board_ & ~taken);
    if (free == 0) return 0;
    if (safe == 0 || std::popcount(forced) > 1) return ply + 2 - kWin;
    if (depth <= 0 && forced == 0) return lead + Evaluate(Threats(own, taken), their_threats, free);

    const uint64_t hash = Scramble(own + taken + bottom_);
    const Transpositions::Entry known = table_.Find(hash, ply);
    if (ply > 0 && known.Settles(depth, alpha, beta)) return known.score;
    const int first_to_try = ply == 0 ? best_ : known.move;
    absl::InlinedVector<std::pair<int, int>, 16> moves;  // Each is a rank and a bit.
    for (Cells rest = safe; rest != 0; rest &= rest - 1) {
      const int bit = std::countr_zero(rest);
      const int threats = std::popcount(Threats(own | Cells{1} << bit, taken));
      int rank = bit == first_to_try ? INT16_MAX : 32 * threats + 2 * lines_through_[bit];
      if (ply == 0) rank += static_cast<int>(Scramble(salt_ ^ bit) % 2);
      moves.emplace_back(rank, bit);
    }
    std::ranges::sort(moves, std::greater());

    int best = -kWin, best_move = -1;
    for (const auto& [rank, bit] : moves) {
      const int score = -Score(own ^ taken, taken | Cells{1} << bit, -lead - lines_through_[bit],
                               depth - 1, -beta, -std::max(alpha, best), ply + 1);
      if (work_ >= kBudget) return 0;
      if (score > best) std::tie(best, best_move) = std::pair(score, bit);
      if (ply == 0) best_ = best_move;
      if (best >= beta) break;
    }
    table_.Store(hash, ply, depth, alpha, beta, best, best_move);
    return best;
  }

  const int rows_;
  const uint64_t salt_;
  Cells board_ = 0, bottom_ = 0, last_movers_rows_ = 0;
  Cells own_ = 0, taken_ = 0;            // At the root.
  std::array<int, 64> lines_through_{};  // By bit: how many lines of four cross the cell.
  Transpositions table_;
  int64_t work_ = 0;
  int best_ = -1;  // The bit of the best move so far at the root.
};

}  // namespace

bool SuitsSearchOfConnectFour(const Rules& rules) {
  const Rules known{.rows = rules.rows,
                    .cols = rules.cols,
                    .win_length = 4,
                    .turn_order = rules.turn_order,
                    .clock = rules.clock,
                    .gravity = true,
                    .illegal_move_loses = rules.illegal_move_loses,
                    .opening = rules.opening};
  return rules == known && rules.rows <= kMaxRows && (rules.rows + 1) * rules.cols <= 64;
}

std::optional<Cell> SearchConnectFour(const Turn& turn, uint64_t salt) {
  return ConnectFourSearch(turn, salt).BestMove();
}

}  // namespace tictactoe::service
