#pragma once

#include <algorithm>
#include <climits>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "service/bot/outcome.h"
#include "service/engine/position.h"

namespace tictactoe::service {

inline std::vector<Cell> LegalCells(const Position& position, Player player) {
  std::vector<Cell> cells;
  const Rules& rules = position.rules();
  for (int index = 0; index < rules.area(); ++index) {
    const Cell cell{index / rules.cols, index % rules.cols};
    if (position.IsLegal({cell, player})) cells.push_back(cell);
  }
  return cells;
}

inline bool Wins(Position& position, Move move) {
  position.Place(move);
  const bool wins = position.winning_line().has_value();
  position.Undo(move);
  return wins;
}

inline Outcome OutcomeOfScore(int score) {
  return score > 0 ? Outcome::kWin : score < 0 ? Outcome::kLoss : Outcome::kDraw;
}

// The oracle: tries every move on the engine, to the end of the game. A win scores 1 more than the
// cells that it leaves free, and a draw 0.
class Minimax {
 public:
  using Visit = std::function<void(const Turn& turn, int score)>;

  // `visit` is told each position's score, once.
  explicit Minimax(Position position, Visit visit = nullptr)
      : position_(std::move(position)),
        visit_(std::move(visit)),
        added_(position_.rules().area(), '.') {}

  int Score(Player player) {
    if (position_.full()) return 0;
    const std::string key = added_ + Name(player);
    if (const auto known = scores_.find(key); known != scores_.end()) return known->second;
    int best = INT_MIN;
    for (const Cell cell : LegalCells(position_, player)) {
      best = std::max(best, ScoreOfMove({cell, player}));
    }
    if (visit_) visit_(position_.TurnOf(player), best);
    return scores_[key] = best;
  }

  int ScoreOfMove(Move move) {
    const int free = position_.rules().area() - position_.mark_count();
    char& mark = added_[move.cell.row * position_.rules().cols + move.cell.col];
    position_.Place(move);
    mark = move.player == Player::kOne ? 'X' : 'O';
    const int score = position_.winning_line() ? free : -Score(Opponent(move.player));
    mark = '.';
    position_.Undo(move);
    return score;
  }

 private:
  Position position_;
  const Visit visit_;
  std::string added_;  // The marks that the search has placed, a character a cell.
  std::unordered_map<std::string, int> scores_;
};

}  // namespace tictactoe::service
