#include "service/bot/bot.h"

#include <utility>

#include "service/base/refusal.h"
#include "service/base/status_macros.h"
#include "service/bot/ranking.h"
#include "service/bot/searches.h"

namespace tictactoe::service {
namespace {

// In the steps that SearchBoard::work() counts.
constexpr int64_t kAttackBudget = 24'000'000;
constexpr int64_t kDefenceBudget = 24'000'000;
constexpr int64_t kLookAheadBudget = 8'000'000;
constexpr int64_t kGravityBudget = 32'000'000;
constexpr int64_t kProofBudget = 2'000'000;

// A longer line is so easy to block that a search which expects the block would never start one.
constexpr int kMaxWinLengthToLookAhead = 6;

// Any search reads the whole board, so on a large one no level is quick.
constexpr int kMaxQuickAreaForBest = 9;
constexpr int kMaxQuickArea = 10'000;

constexpr int kBestCandidates = 14;
constexpr int kEasyCandidates = 6;
constexpr int kEasyOverlooksOneThreatIn = 3;
constexpr int kMediumSlipsOneMoveIn = 4;

CellIndex AnyOf(const std::vector<CellIndex>& cells, uint64_t salt) {
  return cells[salt % cells.size()];
}

std::optional<Cell> AnyLegalCell(const Position& position, Player player, uint64_t salt) {
  const Rules& rules = position.rules();
  std::vector<Cell> legal;
  for (int index = 0; index < rules.area(); ++index) {
    const Cell cell{index / rules.cols, index % rules.cols};
    if (position.IsLegal({cell, player})) legal.push_back(cell);
  }
  if (legal.empty()) return std::nullopt;
  return legal[salt % legal.size()];
}

CellIndex Search(SearchBoard& board, Ranking& ranking, Player player,
                 std::vector<CellIndex> candidates) {
  // With gravity there are so few moves that looking ahead sees more than the threats show.
  if (board.rules().gravity) {
    return LookAhead(board, ranking, player, std::move(candidates), kGravityBudget);
  }
  if (const auto win = FindForcedWin(board, ranking, player, kAttackBudget)) return *win;
  candidates = SafestMoves(board, ranking, player, std::move(candidates), kDefenceBudget);
  if (board.win_length() > kMaxWinLengthToLookAhead) return candidates.front();
  return LookAhead(board, ranking, player, std::move(candidates), kLookAheadBudget);
}

// The solver's move, or where it has proved too little, the general search's pick of its moves.
Suggestion SolveConnectFour(const Turn& turn, SearchBoard& board, uint64_t salt,
                            const std::stop_token& stop) {
  const EqualMoves solved = SearchConnectFour(turn, salt, stop);
  if (solved.outcome != Outcome::kUnknown || stop.stop_requested()) {
    return {solved.cells.front(), solved.outcome};
  }
  std::vector<CellIndex> candidates;
  for (const Cell cell : solved.cells) candidates.push_back(board.IndexAt(cell));
  Ranking ranking(board, salt);
  return {board.CellAt(Search(board, ranking, turn.player, std::move(candidates)))};
}

// For a player who has no immediate win. Nullopt if no move is legal.
std::optional<Cell> GuessMove(const Turn& turn, SearchBoard& board, BotLevel level, uint64_t salt) {
  const Player player = turn.player;
  const bool careless = level == BotLevel::kEasy && Scramble(salt) % kEasyOverlooksOneThreatIn == 0;
  std::vector<CellIndex> blocks = board.WinningCells(Opponent(player));
  const bool cannot_block =
      std::erase_if(blocks, [&](CellIndex cell) { return !board.IsLegal(cell, player); }) > 0;
  if (!blocks.empty() && !careless) return board.CellAt(AnyOf(blocks, salt));

  const bool is_first_move = board.position().mark_count() == 0;
  if (level == BotLevel::kBest && !cannot_block && SuitsSearchOfFive(turn.rules)) {
    const auto cell = is_first_move ? board.LegalCellNearestCentre(player) : SearchFive(turn, salt);
    if (cell) return cell;
  }

  Ranking ranking(board, salt);
  std::vector<CellIndex> candidates =
      ranking.Promising(player, level == BotLevel::kEasy ? kEasyCandidates : kBestCandidates);
  if (candidates.empty()) return board.LegalCellNearestCentre(player);
  if (level == BotLevel::kEasy || cannot_block) return board.CellAt(AnyOf(candidates, salt));
  if (level == BotLevel::kMedium) {
    // The first move is random: if it were always the centre of 3x3, this level could not lose.
    if (is_first_move) return board.CellAt(AnyOf(candidates, salt));
    const bool slips = candidates.size() > 1 && salt % kMediumSlipsOneMoveIn == 0;
    return board.CellAt(candidates[slips ? 1 : 0]);
  }
  return board.CellAt(Search(board, ranking, player, std::move(candidates)));
}

std::optional<Suggestion> Choose(const Turn& turn, SearchBoard& board, BotLevel level,
                                 uint64_t seed, const std::stop_token& stop) {
  // The salt breaks ties. Mixing in the board lets one seed serve for a whole game.
  const uint64_t salt = Scramble(Scramble(seed) ^ board.hash());
  const bool is_best = level == BotLevel::kBest;

  std::optional<Cell> cell;
  if (level == BotLevel::kRandom) {
    cell = AnyLegalCell(board.position(), turn.player, salt);
  } else if (const auto wins = board.WinningCells(turn.player); !wins.empty()) {
    return Suggestion{board.CellAt(AnyOf(wins, salt)), is_best ? Outcome::kWin : Outcome::kUnknown};
  } else if (is_best && turn.rules.area() <= kMaxSolvedArea) {
    return Solve(board, turn.player, salt);
  } else if (is_best && SuitsSearchOfConnectFour(turn.rules)) {
    return SolveConnectFour(turn, board, salt, stop);
  } else {
    cell = GuessMove(turn, board, level, salt);
  }
  if (!cell) return std::nullopt;
  if (!is_best) return Suggestion{*cell};
  // Of perfect moves the guess is preferred, since it gives the opponent more ways to go wrong.
  return Solve(board, turn.player, salt, cell).value_or(Suggestion{*cell});
}

absl::StatusOr<Suggestion> ChooseOrRefuse(const Turn& turn, SearchBoard& board, BotLevel level,
                                          uint64_t seed, const std::stop_token& stop) {
  const std::optional<Suggestion> suggestion = Choose(turn, board, level, seed, stop);
  // A search that was cut short may have chosen differently.
  if (stop.stop_requested()) return absl::CancelledError();
  if (suggestion) return *suggestion;
  return Refusal(reason::kForbiddenMove, "renju forbids every free cell to player 1");
}

// A win if the move is proved to win, and a loss if every move is proved to lose.
Outcome ProveByThreats(SearchBoard& board, Move move) {
  Ranking ranking(board, /*salt=*/0);
  if (IsProvedLost(board, ranking, move.player, kProofBudget)) return Outcome::kLoss;
  const SearchBoard::TrialMove trial(board, board.IndexAt(move.cell), move.player);
  const bool wins = IsProvedLost(board, ranking, Opponent(move.player), kProofBudget);
  return wins ? Outcome::kWin : Outcome::kUnknown;
}

}  // namespace

absl::StatusOr<Cell> ChooseMove(const Turn& turn, BotLevel level, uint64_t seed,
                                const std::stop_token& stop) {
  SearchBoard board{Position(turn)};
  ASSIGN_OR_RETURN(const Suggestion chosen, ChooseOrRefuse(turn, board, level, seed, stop));
  return chosen.cell;
}

absl::StatusOr<Suggestion> SuggestMove(const Turn& turn, BotLevel level, uint64_t seed,
                                       const std::stop_token& stop) {
  SearchBoard board{Position(turn)};
  ASSIGN_OR_RETURN(Suggestion chosen, ChooseOrRefuse(turn, board, level, seed, stop));
  if (level == BotLevel::kBest && chosen.outcome == Outcome::kUnknown)
    chosen.outcome = ProveByThreats(board, {chosen.cell, turn.player});
  return chosen;
}

bool IsQuickSearch(const Rules& rules, BotLevel level) {
  return rules.area() <= (level == BotLevel::kBest ? kMaxQuickAreaForBest : kMaxQuickArea);
}

}  // namespace tictactoe::service
