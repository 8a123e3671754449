#include "service/bot/search_board.h"

#include <algorithm>
#include <cstdlib>

namespace tictactoe::service {
namespace {

constexpr Player kPlayers[] = {Player::kOne, Player::kTwo};
// The most windows listed at the start, for each player and number of marks missing. The limit
// bounds the cost of one step of a search.
constexpr size_t kMaxListed = 4096;
constexpr int kWorkPerWindowChanged = 3;
constexpr int kWorkPerRenjuCheck = 30;

uint64_t HashOf(CellIndex index, Player player) { return Scramble(2 * index + IndexOf(player)); }

// Every mark adds to a window's worth, and each of the last three triples it too.
int WorthOf(int marks, int missing) {
  int worth = (marks + 1) * std::min(marks + 1, 8);
  for (int i = missing; i < 4; ++i) worth *= 3;
  return worth;
}

// Visits the cells in square rings around the centre, until `visit` returns false.
template <typename Visit>
void FromCentreOut(const Rules& rules, Visit visit) {
  const Cell centre{rules.rows / 2, rules.cols / 2};
  for (int ring = 0; ring <= std::max(centre.row, centre.col); ++ring) {
    const int height = std::min(ring, centre.row);
    for (int row = -height; row <= height; ++row) {
      for (int col = -ring; col <= ring; col += std::abs(row) == ring ? 1 : 2 * ring) {
        const Cell cell = centre + Cell{row, col};
        if (rules.Contains(cell) && !visit(cell)) return;
      }
    }
  }
}

}  // namespace

SearchBoard::SearchBoard(Position position)
    : position_(std::move(position)),
      stride_(rules().cols + 1),
      marks_(rules().rows * stride_),
      tallies_(4 * marks_.size()),
      worth_(win_length() + 2) {
  for (int direction = 0; direction < 4; ++direction) {
    steps_[direction] = IndexAt(kDirections[direction]);
  }
  for (int missing = 0; missing <= win_length(); ++missing) {
    worth_[missing] = WorthOf(win_length() - missing, missing);
  }
  for (CellIndex index = 0; index < index_count(); ++index) {
    marks_[index] = position_.MarkAt(CellAt(index));
    if (marks_[index] != Player::kNobody) hash_ ^= HashOf(index, marks_[index]);
  }
  CountMarks();
  CountObstacles();
  ListOpenWindows();
}

bool SearchBoard::Fits(Cell first, int direction) const {
  return rules().Contains(first) &&
         rules().Contains(first + kDirections[direction] * (win_length() - 1));
}

void SearchBoard::CountMarks() {
  // A sliding count: each window is the next one along, plus a cell at one end and less the other.
  for (CellIndex index = index_count() - 1; index >= 0; --index) {
    for (int direction = 0; direction < 4; ++direction) {
      const int step = steps_[direction];
      auto& tally = tallies_[4 * index + direction];
      if (index + step < index_count()) tally = tallies_[4 * (index + step) + direction];
      for (const Player player : kPlayers) {
        tally[IndexOf(player)] += Holds(index, player) - Holds(index + win_length() * step, player);
      }
    }
  }
}

void SearchBoard::CountObstacles() {
  for (CellIndex index = 0; index < index_count(); ++index) {
    const Cell first = CellAt(index);
    for (int direction = 0; direction < 4; ++direction) {
      const int step = steps_[direction];
      for (const Player player : kPlayers) {
        int obstacles = Fits(first, direction) ? 0 : 1;
        if (!LongerLinesWin(player)) {
          obstacles += Holds(index - step, player) + Holds(index + win_length() * step, player);
        }
        tallies_[4 * index + direction][IndexOf(player)] += obstacles * kObstacle;
      }
    }
  }
}

void SearchBoard::ListOpenWindows() {
  for (auto& lists : listed_) lists.resize(win_length() + 1);
  FromCentreOut(rules(), [&](Cell middle) {
    for (int direction = 0; direction < 4; ++direction) {
      const Cell first = middle + kDirections[direction] * -(win_length() / 2);
      if (!Fits(first, direction)) continue;
      const Window window = 4 * IndexAt(first) + direction;
      for (const Player player : kPlayers) {
        const int missing = Missing(window, player);
        if (missing > win_length()) continue;
        std::vector<Window>& listed = listed_[IndexOf(player)][missing];
        if (listed.size() < kMaxListed) {
          listed.push_back(window);
        } else {
          fewest_missing_unlisted_ = std::min(fewest_missing_unlisted_, missing);
        }
      }
    }
    return true;
  });
  for (auto& lists : listed_) {
    for (std::vector<Window>& listed : lists) std::reverse(listed.begin(), listed.end());
  }
}

void SearchBoard::Change(CellIndex index, Player player, int sign) {
  marks_[index] = sign > 0 ? player : Player::kNobody;
  hash_ ^= HashOf(index, player);
  trial_count_ += sign;
  work_ += kWorkPerWindowChanged * 4 * win_length();

  const auto lead_in = [&](Window window) {
    return Worth(Missing(window, Player::kOne)) - Worth(Missing(window, Player::kTwo));
  };
  const int beyond = LongerLinesWin(player) ? 0 : 1;
  for (int direction = 0; direction < 4; ++direction) {
    for (int offset = -beyond; offset < win_length() + beyond; ++offset) {
      const CellIndex first = index - offset * steps_[direction];
      if (first < 0 || first >= index_count()) continue;
      const Window window = 4 * first + direction;
      const bool inside = offset >= 0 && offset < win_length();
      const int missing_before = Missing(window, player);
      lead_ -= lead_in(window);
      tallies_[window][IndexOf(player)] += sign * (inside ? 1 : kObstacle);
      lead_ += lead_in(window);

      if (!inside || missing_before > win_length()) continue;
      auto& lists = listed_[IndexOf(player)];
      if (sign > 0) {
        lists[missing_before - 1].push_back(window);
      } else {
        lists[missing_before].pop_back();
      }
    }
  }
}

SearchBoard::TrialMove::TrialMove(SearchBoard& board, CellIndex index, Player player)
    : board_(board), index_(index), player_(player) {
  board_.position_.Place({board_.CellAt(index_), player_});
  board_.Change(index_, player_, +1);
}

SearchBoard::TrialMove::~TrialMove() {
  board_.Change(index_, player_, -1);
  board_.position_.Undo({board_.CellAt(index_), player_});
}

bool SearchBoard::Wins(Move move) {
  if (!position_.IsLegal(move)) return false;
  position_.Place(move);
  const bool wins = position_.winning_line().has_value();
  position_.Undo(move);
  return wins;
}

std::vector<CellIndex> SearchBoard::WinningCells(Player player) {
  std::vector<CellIndex> cells;
  // The windows that are listed may all wait for cells that can't be played yet.
  if (rules().gravity && !ListsEveryWindow(1)) {
    for (const Cell cell : PlayableCells()) {
      if (cells.size() < 2 && Wins({cell, player})) cells.push_back(IndexAt(cell));
    }
    return cells;
  }
  ForEachWindow(player, 1, [&](Window window) {
    ForEachFreeCell(window, [&](CellIndex index) {
      const bool known = !cells.empty() && cells.front() == index;
      if (!known && Wins({CellAt(index), player})) cells.push_back(index);
    });
    return cells.size() < 2;
  });
  return cells;
}

std::vector<Cell> SearchBoard::FreeCells() const {
  std::vector<Cell> cells;
  FromCentreOut(rules(), [&](Cell cell) {
    if (marks_[IndexAt(cell)] == Player::kNobody) cells.push_back(cell);
    return true;
  });
  return cells;
}

std::vector<Cell> SearchBoard::PlayableCells() {
  work_ += rules().gravity ? rules().cols : rules().area();
  if (!rules().gravity) return FreeCells();
  std::vector<Cell> cells;
  for (int col = 0; col < rules().cols; ++col) {
    if (const Cell cell = position_.LandingCell(col); cell.row >= 0) cells.push_back(cell);
  }
  return cells;
}

std::optional<Cell> SearchBoard::LegalCellNearestCentre(Player player) const {
  std::optional<Cell> found;
  FromCentreOut(rules(), [&](Cell cell) {
    if (position_.IsLegal({cell, player})) found = cell;
    return !found;
  });
  return found;
}

bool SearchBoard::IsLegal(CellIndex index, Player player) {
  if (rules().renju && player == Player::kOne) work_ += kWorkPerRenjuCheck;
  return position_.IsLegal({CellAt(index), player});
}

}  // namespace tictactoe::service
