// Searches for wins by threats. The names are gomoku's, whatever the win length: a four threatens
// to win at once, and a three threatens to win by a series of fours.

#include "service/bot/searches.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace tictactoe::service {
namespace {

// How far a search looks.
struct Depth {
  int moves;   // The attacker's moves, counting the winning one but not forced blocks.
  int threes;  // How many of them may be threes.
};

constexpr Depth kStages[] = {{2, 0}, {3, 0},  {3, 1}, {4, 0}, {4, 2},
                             {6, 0}, {20, 0}, {5, 3}, {8, 1}, {7, 4}};
constexpr int kMaxThreatsTried = 40;
constexpr int kMaxPlies = 64;
constexpr int kWorkPerPosition = 60;

// The cells where a defender's mark might stop a win. The last element is the win's first move.
using Zone = std::vector<CellIndex>;

class ThreatSearch {
 public:
  ThreatSearch(SearchBoard& board, Ranking& ranking, Player attacker, int64_t budget)
      : board_(board),
        ranking_(ranking),
        attacker_(attacker),
        defender_(Opponent(attacker)),
        budget_(budget),
        end_(board.work() + budget) {}

  // The zone of a win for the attacker, who is to move, or an empty one if none is found.
  Zone FindWin(Depth depth) {
    // No one search may use more than a third of the budget, so that later ones get some.
    limit_ = std::min(end_, board_.work() + budget_ / 3);
    return Attack(depth);
  }

  bool exhausted() const { return board_.work() >= end_; }

 private:
  Zone Attack(Depth depth) {
    if (Zone wins = board_.WinningCells(attacker_); !wins.empty()) return wins;
    if (depth.moves < 2 || board_.work() >= limit_ || board_.trial_count() >= kMaxPlies) return {};
    board_.AddWork(kWorkPerPosition);
    const uint64_t key = board_.hash() + Scramble(-(depth.moves * kMaxPlies + depth.threes));
    if (failures_.contains(key)) return {};

    std::vector<CellIndex> moves = board_.WinningCells(defender_);
    if (moves.size() > 1 || (moves.size() == 1 && !board_.IsLegal(moves.front(), attacker_)))
      return {};
    if (moves.empty()) {
      --depth.moves;
      const bool threes = depth.threes > 0 && depth.moves >= 2;
      moves = ranking_.Threatening(attacker_, threes ? 3 : 2, kMaxThreatsTried);
    }
    for (const CellIndex move : moves) {
      Zone zone = Threaten(move, depth);
      if (zone.empty()) continue;
      AddCounterFours(zone);
      zone.push_back(move);
      return zone;
    }
    if (board_.work() < limit_) failures_.insert(key);
    return {};
  }

  // Makes the attacker's move, which leaves the defender no immediate win, and tries every defence.
  Zone Threaten(CellIndex move, Depth depth) {
    const SearchBoard::TrialMove threat(board_, move, attacker_);
    Zone wins = board_.WinningCells(attacker_);
    if (wins.size() > 1) return wins;
    if (wins.empty()) return depth.threes > 0 ? AnswerThree(depth) : Zone();

    if (!board_.IsLegal(wins.front(), defender_)) return wins;
    const SearchBoard::TrialMove block(board_, wins.front(), defender_);
    Zone zone = Attack(depth);
    if (!zone.empty()) zone.push_back(wins.front());
    return zone;
  }

  // If the attacker would win by fours after a pass, only replies in that win's zone can matter.
  Zone AnswerThree(Depth depth) {
    Zone zone = Attack({depth.moves, 0});
    absl::flat_hash_set<CellIndex> tried;
    for (auto reply = zone.rbegin(); reply != zone.rend(); ++reply) {
      if (!tried.insert(*reply).second || !board_.IsLegal(*reply, defender_)) continue;
      const SearchBoard::TrialMove defence(board_, *reply, defender_);
      // A counter-four only puts off the answer, so the three is not counted yet.
      const bool answered = board_.WinningCells(defender_).empty();
      if (Attack({depth.moves, depth.threes - (answered ? 1 : 0)}).empty()) return {};
    }
    return zone;
  }

  void AddCounterFours(Zone& zone) {
    board_.ForEachWindow(defender_, 2, [&](Window window) {
      board_.ForEachFreeCell(window, [&](CellIndex cell) { zone.push_back(cell); });
      return true;
    });
  }

  SearchBoard& board_;
  Ranking& ranking_;
  const Player attacker_;
  const Player defender_;
  const int64_t budget_;
  const int64_t end_;
  int64_t limit_ = 0;  // The work at which the current FindWin gives up.
  absl::flat_hash_set<uint64_t> failures_;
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
    if (!attack.FindWin(depth).empty()) continue;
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
  ThreatSearch attack(board, ranking, player, budget);
  for (const Depth depth : kStages) {
    if (const Zone zone = attack.FindWin(depth); !zone.empty()) return zone.back();
  }
  return std::nullopt;
}

std::vector<CellIndex> SafestMoves(SearchBoard& board, Ranking& ranking, Player player,
                                   std::vector<CellIndex> candidates, int64_t budget) {
  ThreatSearch attack(board, ranking, Opponent(player), budget);
  bool threatened = false;
  for (const Depth depth : kStages) {
    const Zone zone = attack.FindWin(depth);
    if (zone.empty()) continue;
    if (!std::exchange(threatened, true)) {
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
