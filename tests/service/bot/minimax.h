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

// The oracle: tries every move on the engine, to the end of the game. A win scores 1 more than the
// cells that it leaves free, and a draw 0. A player with no legal move can only resign.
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
    if (best == INT_MIN) best = -1;
    if (visit_) visit_(position_.TurnOf(player), best);
    return scores_[key] = best;
  }

  int ScoreOfMove(Move move) {
    const int free = position_.rules().area() - position_.mark_count();
    return After(move,
                 [&] { return position_.winning_line() ? free : -Score(Opponent(move.player)); });
  }

  // These two ask only for the score's sign, so they stop at the first move that wins.
  Outcome OutcomeFor(Player player) { return OutcomeOfScore(Sign(player)); }
  Outcome OutcomeOfMove(Move move) { return OutcomeOfScore(SignOfMove(move)); }

 private:
  int Sign(Player player) {
    if (position_.full()) return 0;
    const std::string key = added_ + "?XO"[static_cast<int>(player)];
    if (const auto known = signs_.find(key); known != signs_.end()) return known->second;
    const std::vector<Cell> cells = LegalCells(position_, player);
    if (std::ranges::any_of(cells, [&](Cell cell) { return Wins(position_, {cell, player}); }))
      return 1;
    int best = -1;
    for (auto cell = cells.begin(); cell != cells.end() && best < 1; ++cell)
      best = std::max(best, SignOfMove({*cell, player}));
    return signs_[key] = best;
  }

  int SignOfMove(Move move) {
    return After(move, [&] { return position_.winning_line() ? 1 : -Sign(Opponent(move.player)); });
  }

  int After(Move move, const std::function<int()>& score_of_position) {
    char& mark = added_[move.cell.row * position_.rules().cols + move.cell.col];
    position_.Place(move);
    mark = move.player == Player::kOne ? 'X' : 'O';
    const int score = score_of_position();
    mark = '.';
    position_.Undo(move);
    return score;
  }

  Position position_;
  const Visit visit_;
  std::string added_;  // The marks that the search has placed, a character a cell.
  std::unordered_map<std::string, int> scores_;
  std::unordered_map<std::string, int> signs_;
};

}  // namespace tictactoe::service
