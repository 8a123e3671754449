#include "service/bot/review.h"

#include <algorithm>
#include <utility>

#include "service/base/refusal.h"
#include "service/bot/searches.h"

namespace tictactoe::service {
namespace {

// For the searches of threats, in the steps that SearchBoard::work() counts. Each position gets an
// equal share of what is left, up to a limit.
constexpr int64_t kBudgetOfGame = 360'000'000;
constexpr int64_t kMaxShare = 8'000'000;

// Each step sets up a whole board. On a very large one that costs as much as many positions do, so
// a step may do several, until their work equals it.
constexpr int kAreaPerPositionInStep = 16'000;
constexpr int64_t kWorkToSetUpCell = 16;

// Not known ranks with a draw.
int RankOf(Outcome outcome) {
  if (outcome == Outcome::kLoss) return -1;
  return outcome == Outcome::kWin ? 1 : 0;
}

}  // namespace

absl::StatusOr<Review> Review::Of(const Game& game) {
  if (game.rules().turn_order == TurnOrder::kFree) {
    return Refusal(reason::kInvalidRequest,
                   "a review needs players who take turns, and this game's turn order is FREE");
  }
  if (const int marks = game.position().mark_count(); marks > kMaxMarks) {
    return Refusal(reason::kInvalidRequest, "a review takes up to ", kMaxMarks,
                   " marks, and this game has ", marks);
  }
  std::vector<ReviewedMove> moves;
  for (int index = game.rules().opening_length(); index < std::ssize(game.moves()); ++index) {
    const Entry& entry = game.moves()[index];
    if (entry.takes_back()) {
      moves.pop_back();
    } else {
      moves.push_back({index + 1, entry.move()});
    }
  }
  return Review(game.rules(), std::move(moves));
}

Review::Review(Rules rules, std::vector<ReviewedMove> moves)
    : rules_(std::move(rules)),
      moves_(std::move(moves)),
      findings_(moves_.size() + 1),
      positions_left_(moves_.empty() ? 0 : static_cast<int>(findings_.size())),
      work_left_(kBudgetOfGame) {}

void Review::Step(const std::stop_token& stop) {
  if (done()) return;
  const int first = std::max(0, positions_left_ - 1 - rules_.area() / kAreaPerPositionInStep);
  Position position(rules_);
  for (int index = 0; index < rules_.opening_length(); ++index) {
    position.Place(rules_.OpeningMove(index));
  }
  for (int index = 0; index < first; ++index) position.Place(moves_[index].move);
  SearchBoard board(std::move(position));
  Ranking ranking(board, /*salt=*/0);
  ProveDownTo(first, board, ranking, stop);
}

void Review::ProveDownTo(int index, SearchBoard& board, Ranking& ranking,
                         const std::stop_token& stop) {
  if (index + 1 < positions_left_) {
    const Move move = moves_[index].move;
    const SearchBoard::TrialMove played(board, board.IndexAt(move.cell), move.player);
    ProveDownTo(index + 1, board, ranking, stop);
    if (stop.stop_requested() || board.work() > kWorkToSetUpCell * rules_.area()) return;
  }
  const Finding found = findings_[index] = Prove(index, board, ranking, stop);
  positions_left_ = index;
  // A win that starts with the move that was played proves what the search of the next position
  // missed. Otherwise that move would count as a mistake.
  if (found.outcome == Outcome::kWin && index < std::ssize(moves_) &&
      found.cell == moves_[index].move.cell) {
    findings_[index + 1].outcome = Outcome::kLoss;
  }
}

Review::Finding Review::Prove(int index, SearchBoard& board, Ranking& ranking,
                              const std::stop_token& stop) {
  if (board.position().winning_line()) return {Outcome::kLoss};
  if (board.position().full()) return {Outcome::kDraw};
  if (OutcomeAt(index + 1) == Outcome::kLoss) return {Outcome::kWin};
  const Player player = PlayerAt(index);
  if (const std::vector<CellIndex> wins = board.WinningCells(player); !wins.empty())
    return {Outcome::kWin, board.CellAt(wins.front())};

  // Once the solver has failed it is not asked again, since earlier positions are only harder.
  if (!solver_has_failed_) {
    if (const auto solved = AskSolver(board, player, stop)) return {solved->outcome, solved->cell};
    solver_has_failed_ = true;
  }
  if (stop.stop_requested()) return {};
  const int64_t work_before = board.work();
  const Finding found = SearchThreats(index, board, ranking);
  work_left_ -= board.work() - work_before;
  return found;
}

std::optional<Suggestion> Review::AskSolver(SearchBoard& board, Player player,
                                            const std::stop_token& stop) const {
  if (rules_.area() <= kMaxSolvedArea || !SuitsSearchOfConnectFour(rules_))
    return Solve(board, player, /*salt=*/0);
  const EqualMoves best = SearchConnectFour(board.position().TurnOf(player), /*salt=*/0, stop);
  if (best.outcome == Outcome::kUnknown) return std::nullopt;
  return Suggestion{best.cells.front(), best.outcome};
}

Review::Finding Review::SearchThreats(int index, SearchBoard& board, Ranking& ranking) const {
  const Player player = PlayerAt(index);
  const int64_t share = std::min(kMaxShare, work_left_ / (index + 1 + kBudgetsOfDefence));
  if (const auto win = FindForcedWin(board, ranking, player, share))
    return {Outcome::kWin, board.CellAt(*win)};
  if (index == std::ssize(moves_))
    return {IsProvedLost(board, ranking, player, share) ? Outcome::kLoss : Outcome::kUnknown};
  // Unless the move that was played loses, there is no mistake to show and no loss to prove.
  if (OutcomeAt(index + 1) != Outcome::kWin) return {};
  const CellIndex played = board.IndexAt(moves_[index].move.cell);
  const std::optional<CellIndex> defence = FindDefence(board, ranking, player, played, share);
  if (!defence) return {Outcome::kLoss};
  return {Outcome::kUnknown, board.CellAt(*defence)};
}

std::vector<ReviewedMove> Review::Moves() const {
  std::vector<ReviewedMove> moves = moves_;
  for (int index = 0; index < std::ssize(moves); ++index) {
    ReviewedMove& move = moves[index];
    move.before = OutcomeAt(index);
    move.after = Reverse(OutcomeAt(index + 1));
    if (RankOf(move.after) < RankOf(move.before)) move.better = findings_[index].cell;
  }
  return moves;
}

Player Review::PlayerAt(int index) const {
  const Player first = moves_.front().move.player;
  return index % 2 == 0 ? first : Opponent(first);
}

Outcome Review::OutcomeAt(int index) const {
  return index < std::ssize(findings_) ? findings_[index].outcome : Outcome::kUnknown;
}

}  // namespace tictactoe::service
