#include "service/bot/search_board.h"

#include <algorithm>
#include <cstdlib>

#include "service/bot/scramble.h"

namespace tictactoe::service {
namespace {

constexpr Player kPlayers[] = {Player::kOne, Player::kTwo};
// Of each kind of window on the given board. It bounds the cost of one step of a search.
constexpr size_t kMaxListed = 4096;
constexpr int kWorkPerWindowChanged = 3;

uint64_t HashOf(Spot spot, Player player) { return Scramble(2 * spot + IndexOf(player)); }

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

SearchBoard::SearchBoard(const Position& position)
    : rules_(position.rules),
      stride_(rules_.cols + 1),
      marks_(rules_.rows * stride_),
      tallies_(4 * marks_.size()),
      worth_(win_length() + 2) {
  for (int direction = 0; direction < 4; ++direction) {
    steps_[direction] = SpotOf(kDirections[direction]);
  }
  for (int missing = 0; missing <= win_length(); ++missing) {
    worth_[missing] = WorthOf(win_length() - missing, missing);
  }
  for (const Move& move : position.moves) {
    marks_[SpotOf(move.cell)] = move.player;
    hash_ ^= HashOf(SpotOf(move.cell), move.player);
  }
  CountMarks();
  CountSpoilers();
  ListOpenWindows();
}

bool SearchBoard::Fits(Cell first, int direction) const {
  return rules_.Contains(first) &&
         rules_.Contains(first + kDirections[direction] * (win_length() - 1));
}

void SearchBoard::CountMarks() {
  // A window is the next one along, with a cell gained at one end and a cell lost at the other.
  for (Spot spot = spot_count() - 1; spot >= 0; --spot) {
    for (int direction = 0; direction < 4; ++direction) {
      const int step = steps_[direction];
      auto& tally = tallies_[4 * spot + direction];
      if (spot + step < spot_count()) tally = tallies_[4 * (spot + step) + direction];
      for (const Player player : kPlayers) {
        tally[IndexOf(player)] += Holds(spot, player) - Holds(spot + win_length() * step, player);
      }
    }
  }
}

void SearchBoard::CountSpoilers() {
  for (Spot spot = 0; spot < spot_count(); ++spot) {
    const Cell first = CellOf(spot);
    for (int direction = 0; direction < 4; ++direction) {
      const int step = steps_[direction];
      for (const Player player : kPlayers) {
        int spoilers = Fits(first, direction) ? 0 : 1;
        if (rules_.exact_length) {
          spoilers += Holds(spot - step, player) + Holds(spot + win_length() * step, player);
        }
        tallies_[4 * spot + direction][IndexOf(player)] += spoilers * kSpoiler;
      }
    }
  }
}

void SearchBoard::ListOpenWindows() {
  for (auto& lists : listed_) lists.resize(win_length() + 1);
  FromCentreOut(rules_, [&](Cell middle) {
    for (int direction = 0; direction < 4; ++direction) {
      const Cell first = middle + kDirections[direction] * -(win_length() / 2);
      if (!Fits(first, direction)) continue;
      const Window window = 4 * SpotOf(first) + direction;
      for (const Player player : kPlayers) {
        const int missing = Missing(window, player);
        if (missing > win_length()) continue;
        std::vector<Window>& listed = listed_[IndexOf(player)][missing];
        if (listed.size() < kMaxListed) listed.push_back(window);
      }
    }
    return true;
  });
  for (auto& lists : listed_) {
    for (std::vector<Window>& listed : lists) std::reverse(listed.begin(), listed.end());
  }
}

void SearchBoard::Change(Spot spot, Player player, int sign) {
  marks_[spot] = sign > 0 ? player : Player::kNobody;
  hash_ ^= HashOf(spot, player);
  trial_count_ += sign;
  work_ += kWorkPerWindowChanged * 4 * win_length();

  const auto lead_in = [&](Window window) {
    return Worth(Missing(window, Player::kOne)) - Worth(Missing(window, Player::kTwo));
  };
  const int beyond = rules_.exact_length ? 1 : 0;
  for (int direction = 0; direction < 4; ++direction) {
    for (int offset = -beyond; offset < win_length() + beyond; ++offset) {
      const Spot first = spot - offset * steps_[direction];
      if (first < 0 || first >= spot_count()) continue;
      const Window window = 4 * first + direction;
      const bool inside = offset >= 0 && offset < win_length();
      const int missing_before = Missing(window, player);
      lead_ -= lead_in(window);
      tallies_[window][IndexOf(player)] += sign * (inside ? 1 : kSpoiler);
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

SearchBoard::Trial::Trial(SearchBoard& board, Spot spot, Player player)
    : board_(board), spot_(spot), player_(player) {
  board_.Change(spot_, player_, +1);
}

SearchBoard::Trial::~Trial() { board_.Change(spot_, player_, -1); }

std::vector<Spot> SearchBoard::WinningSpots(Player player) {
  std::vector<Spot> spots;
  ForEachWindow(player, 1, [&](Window window) {
    ForEachFreeSpot(window, [&](Spot spot) {
      if (spots.empty() || spots.front() != spot) spots.push_back(spot);
    });
    return spots.size() < 2;
  });
  return spots;
}

Spot SearchBoard::CentralFreeSpot() const {
  Spot spot = 0;
  FromCentreOut(rules_, [&](Cell cell) {
    spot = SpotOf(cell);
    return marks_[spot] != Player::kNobody;
  });
  return spot;
}

}  // namespace tictactoe::service
