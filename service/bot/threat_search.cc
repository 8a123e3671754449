#include "service/bot/threat_search.h"

#include <algorithm>
#include <utility>

#include "service/engine/renju.h"

namespace tictactoe::service {
namespace {

constexpr int kMaxThreatsTried = 40;
constexpr int kMaxPlies = 64;
constexpr int kWorkPerPosition = 60;
constexpr int kFewFreeCells = 32;

}  // namespace

ThreatSearch::ThreatSearch(SearchBoard& board, Ranking& ranking, Player attacker, int64_t budget)
    : board_(board),
      ranking_(ranking),
      attacker_(attacker),
      defender_(Opponent(attacker)),
      budget_(budget),
      end_(board.work() + budget),
      max_trials_(board.trial_count() + kMaxPlies) {}

std::optional<ForcedWin> ThreatSearch::FindWin(Depth depth) {
  // No one search may use more than a third of the budget, so that later ones get some.
  limit_ = std::min(end_, board_.work() + budget_ / 3);
  return Attack(depth);
}

std::optional<ForcedWin> ThreatSearch::FindWin() {
  for (const Depth depth : kDepths) {
    if (std::optional<ForcedWin> win = FindWin(depth)) return win;
  }
  return std::nullopt;
}

std::optional<ForcedWin> ThreatSearch::Attack(Depth depth) {
  if (auto wins = board_.WinningCells(attacker_); !wins.empty()) return WinOn(std::move(wins));
  if (depth.moves < 2 || board_.work() >= limit_ || board_.trial_count() >= max_trials_)
    return std::nullopt;
  board_.AddWork(kWorkPerPosition);
  const uint64_t key = board_.hash() + Scramble(-(depth.moves * kMaxPlies + depth.threes));
  if (failures_.contains(key)) return std::nullopt;

  std::vector<CellIndex> moves = board_.WinningCells(defender_);
  if (moves.size() > 1 || (moves.size() == 1 && !board_.IsLegal(moves.front(), attacker_)))
    return std::nullopt;
  if (moves.empty()) {
    --depth.moves;
    const bool threes = depth.threes > 0 && depth.moves >= 2;
    moves = ranking_.Threatening(attacker_, threes ? 3 : 2, kMaxThreatsTried);
  }
  for (const CellIndex move : moves) {
    std::optional<ForcedWin> win = Threaten(move, depth);
    if (!win) continue;
    AddCellsOfWindows(2, win->zone);
    AddCellsOfWindows(3, win->counter_threes);
    win->zone.push_back(move);
    win->first_move = move;
    win->depends_on_any_cell |= !board_.ListsEveryWindow(2) || MayBecomeForbidden(move);
    return win;
  }
  if (board_.work() < limit_) failures_.insert(key);
  return std::nullopt;
}

std::optional<ForcedWin> ThreatSearch::Threaten(CellIndex move, Depth depth) {
  const SearchBoard::TrialMove threat(board_, move, attacker_);
  if (board_.rules().gravity && !board_.WinningCells(defender_).empty()) return std::nullopt;
  if (board_.rules().renju && !board_.HasLegalMove(defender_)) return std::nullopt;
  std::vector<CellIndex> wins = board_.WinningCells(attacker_);
  if (wins.size() > 1) return WinOn(std::move(wins));
  if (wins.empty()) return depth.threes > 0 ? AnswerThree(depth) : std::nullopt;

  // Renju forbids the block, but a mark far away can make a forbidden cell legal.
  if (!board_.IsLegal(wins.front(), defender_))
    return ForcedWin{.zone = std::move(wins), .depends_on_any_cell = true};
  const SearchBoard::TrialMove block(board_, wins.front(), defender_);
  std::optional<ForcedWin> win = Attack(depth);
  if (win) win->zone.push_back(wins.front());
  return win;
}

std::optional<ForcedWin> ThreatSearch::AnswerThree(Depth depth) {
  std::optional<ForcedWin> win = Attack({depth.moves, 0});
  if (!win) return std::nullopt;
  // A reply that doesn't stop those fours might do so together with one more mark.
  absl::flat_hash_set<CellIndex> side_lines(win->counter_threes.begin(), win->counter_threes.end());
  bool depends_on_any_cell = win->depends_on_any_cell || !board_.ListsEveryWindow(3);
  const auto defends = [&](CellIndex reply) {
    if (!board_.IsLegal(reply, defender_)) {
      depends_on_any_cell = true;
      return false;
    }
    const SearchBoard::TrialMove defence(board_, reply, defender_);
    // A counter-four only puts off the answer, so the three is not counted yet.
    const bool answered = board_.WinningCells(defender_).empty();
    const std::optional<ForcedWin> next = Attack({depth.moves, depth.threes - (answered ? 1 : 0)});
    if (!next) return true;
    side_lines.insert(next->zone.begin(), next->zone.end());
    side_lines.insert(next->side_lines.begin(), next->side_lines.end());
    depends_on_any_cell |= next->depends_on_any_cell;
    return false;
  };
  if (FirstPassing(board_, {win->zone.rbegin(), win->zone.rend()}, win->depends_on_any_cell,
                   defends)) {
    return std::nullopt;
  }
  win->side_lines.assign(side_lines.begin(), side_lines.end());
  std::ranges::sort(win->side_lines);  // A hash set's order differs from run to run.
  win->depends_on_any_cell = depends_on_any_cell;
  return win;
}

ForcedWin ThreatSearch::WinOn(std::vector<CellIndex> cells) const {
  ForcedWin win{.zone = std::move(cells)};
  win.first_move = win.zone.back();
  // With gravity, any mark changes which cells can be played. Near the end of a game of renju, any
  // may leave Black with no move.
  win.depends_on_any_cell =
      board_.rules().gravity || (board_.rules().renju && board_.free_count() <= kFewFreeCells);
  return win;
}

bool ThreatSearch::MayBecomeForbidden(CellIndex move) const {
  return board_.rules().renju && attacker_ == Player::kOne &&
         LooksLikeDoubleThree(board_.position().board(), board_.CellAt(move));
}

void ThreatSearch::AddCellsOfWindows(int missing, std::vector<CellIndex>& cells) {
  board_.ForEachWindow(defender_, missing, [&](Window window) {
    board_.ForEachFreeCell(window, [&](CellIndex cell) { cells.push_back(cell); });
    return true;
  });
}

std::optional<CellIndex> FirstPassing(SearchBoard& board, const std::vector<CellIndex>& cells,
                                      bool then_any_cell, absl::FunctionRef<bool(CellIndex)> test) {
  absl::flat_hash_set<CellIndex> tested;
  const auto passes = [&](CellIndex cell) { return tested.insert(cell).second && test(cell); };
  for (const CellIndex cell : cells) {
    if (passes(cell)) return cell;
  }
  if (!then_any_cell) return std::nullopt;
  for (const Cell cell : board.PlayableCells()) {
    if (passes(board.IndexAt(cell))) return board.IndexAt(cell);
  }
  return std::nullopt;
}

}  // namespace tictactoe::service
