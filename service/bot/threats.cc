// Chooses attacks and defences by what ThreatSearch proves.

#include <algorithm>
#include <utility>

#include "service/bot/searches.h"
#include "service/bot/threat_search.h"

namespace tictactoe::service {
namespace {

using Depth = ThreatSearch::Depth;

constexpr int kMaxDefencesRanked = 64;

class DefenceSearch {
 public:
  DefenceSearch(SearchBoard& board, Ranking& ranking, Player defender, int64_t budget)
      : board_(board),
        ranking_(ranking),
        defender_(defender),
        budget_(budget),
        end_(board.work() + kBudgetsOfDefence * budget) {}

  bool IsLost() {
    return board_.WinningCells(defender_).empty() && board_.HasLegalMove(defender_) &&
           !Find(std::nullopt);
  }

  std::optional<CellIndex> Find(std::optional<CellIndex> known_to_lose) {
    // What the opponent could do after a pass tells which moves are worth trying.
    const std::optional<ForcedWin> threat = OpponentsWin();
    std::vector<CellIndex> moves = ranking_.Promising(defender_, kMaxDefencesRanked);
    if (threat) moves = CellsThatMayStop(*threat, moves);

    // A four is tried last, since it may only put the loss off.
    std::vector<CellIndex> fours;
    const auto holds_quietly = [&](CellIndex move) {
      if (move == known_to_lose || !board_.IsLegal(move, defender_)) return false;
      const SearchBoard::TrialMove trial(board_, move, defender_);
      if (board_.WinningCells(defender_).empty()) return !OpponentsWin();
      fours.push_back(move);
      return false;
    };
    const bool any_cell = !threat || threat->depends_on_any_cell;
    if (const auto quiet = FirstPassing(board_, moves, any_cell, holds_quietly)) return quiet;
    return FirstPassing(board_, fours, false, [&](CellIndex four) { return FourHolds(four); });
  }

 private:
  std::optional<ForcedWin> OpponentsWin() {
    // The searches shrink as the work runs out, so the move chosen is one that is slow to refute.
    const int64_t budget = std::min(budget_, (end_ - board_.work()) / 4);
    return ThreatSearch(board_, ranking_, Opponent(defender_), budget).FindWin();
  }

  // Those that are in `ranked` come first, in its order.
  static std::vector<CellIndex> CellsThatMayStop(const ForcedWin& win,
                                                 const std::vector<CellIndex>& ranked) {
    std::vector<CellIndex> cells(win.zone.rbegin(), win.zone.rend());
    cells.insert(cells.end(), win.side_lines.begin(), win.side_lines.end());
    std::ranges::stable_sort(cells, {},
                             [&](CellIndex cell) { return std::ranges::find(ranked, cell); });
    return cells;
  }

  bool FourHolds(CellIndex four) {
    const Player attacker = Opponent(defender_);
    const SearchBoard::TrialMove trial(board_, four, defender_);
    if (!board_.WinningCells(attacker).empty()) return false;
    const CellIndex block = board_.WinningCells(defender_).front();
    if (!board_.IsLegal(block, attacker)) return true;
    const SearchBoard::TrialMove forced(board_, block, attacker);
    return !IsLost();
  }

  SearchBoard& board_;
  Ranking& ranking_;
  const Player defender_;
  const int64_t budget_;  // For each search of the opponent's.
  const int64_t end_;
};

// The moves after which the attack finds no win. Fours count only if nothing else does, because
// they may just push the loss beyond its depth.
std::vector<CellIndex> Defences(SearchBoard& board, ThreatSearch& attack, Depth depth,
                                Player player, const std::vector<CellIndex>& moves) {
  std::vector<CellIndex> quiet;
  std::vector<CellIndex> fours;
  for (const CellIndex move : moves) {
    if (attack.exhausted() && !(quiet.empty() && fours.empty())) break;
    const SearchBoard::TrialMove trial(board, move, player);
    if (attack.FindWin(depth)) continue;
    if (board.WinningCells(player).empty())
      quiet.push_back(move);
    else
      fours.push_back(move);
  }
  return quiet.empty() ? fours : quiet;
}

}  // namespace

std::optional<CellIndex> FindForcedWin(SearchBoard& board, Ranking& ranking, Player player,
                                       int64_t budget) {
  const std::optional<ForcedWin> win = ThreatSearch(board, ranking, player, budget).FindWin();
  return win ? std::optional(win->first_move) : std::nullopt;
}

std::optional<CellIndex> FindDefence(SearchBoard& board, Ranking& ranking, Player player,
                                     CellIndex known_to_lose, int64_t budget) {
  return DefenceSearch(board, ranking, player, budget).Find(known_to_lose);
}

bool IsProvedLost(SearchBoard& board, Ranking& ranking, Player player, int64_t budget) {
  return DefenceSearch(board, ranking, player, budget).IsLost();
}

std::vector<CellIndex> SafestMoves(SearchBoard& board, Ranking& ranking, Player player,
                                   std::vector<CellIndex> candidates, int64_t budget) {
  ThreatSearch attack(board, ranking, Opponent(player), budget);
  bool threatened = false;
  for (const Depth depth : ThreatSearch::kDepths) {
    const std::optional<ForcedWin> win = attack.FindWin(depth);
    if (!win) continue;
    if (!std::exchange(threatened, true)) {
      const std::vector<CellIndex>& zone = win->zone;
      absl::flat_hash_set<CellIndex> known(candidates.begin(), candidates.end());
      std::copy_if(zone.rbegin(), zone.rend(), std::back_inserter(candidates), [&](CellIndex cell) {
        return known.insert(cell).second && board.IsLegal(cell, player);
      });
    }
    std::vector<CellIndex> defences = Defences(board, attack, depth, player, candidates);
    if (defences.empty()) break;
    candidates = std::move(defences);
    if (candidates.size() == 1) break;
  }
  return candidates;
}

}  // namespace tictactoe::service
