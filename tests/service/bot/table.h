#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <vector>

#include "service/bot/bot.h"
#include "service/engine/game.h"

namespace tictactoe::service {

inline void PrintTo(Cell cell, std::ostream* out) { *out << cell.row << "," << cell.col; }

// A game for bots to sit at. The engine judges every move, and a refused one fails the test.
class Table {
 public:
  explicit Table(Rules rules) : game_(WithFreeTurns(rules), Moment()) {}

  // The drawing has a string a row, of X, O and dots, and goes at `corner`. X is to move.
  Table(Rules rules, const std::vector<std::string>& drawing, Cell corner = {}) : Table(rules) {
    for (int row = 0; row < std::ssize(drawing); ++row) {
      for (int col = 0; col < std::ssize(drawing[row]); ++col) {
        const char mark = drawing[row][col];
        if (mark == '.') continue;
        Play({corner + Cell{row, col}, mark == 'X' ? Player::kOne : Player::kTwo});
      }
    }
    to_move = Player::kOne;
  }

  void Play(Move move) {
    const absl::Status status = game_.Play(move).status();
    EXPECT_TRUE(status.ok()) << status;
    refused_ |= !status.ok();
    to_move = Opponent(move.player);
  }
  void Play(Cell cell) { Play({cell, to_move}); }
  void TakeBack() {
    to_move = game_.moves().back().player;
    game_.Truncate(game_.length() - 1);
  }

  const Game& game() const { return game_; }
  Cell Suggest(BotLevel level = BotLevel::kBest, uint64_t seed = 0) const {
    return ChooseMove(game_.position().TurnOf(to_move), level, seed).value();
  }
  // Returns the winner, if there is one within so many plies.
  Player PlayOut(BotLevel x, BotLevel o, uint64_t seed, int plies = kMaxSide) {
    while (!over() && plies-- > 0) Play(Suggest(to_move == Player::kOne ? x : o, seed));
    return winner();
  }

  std::vector<Cell> FreeCells() const {
    std::vector<Cell> cells;
    const std::vector<std::string> drawing = game_.BoardRows();
    for (int row = 0; row < game_.rules().rows; ++row) {
      for (int col = 0; col < game_.rules().cols; ++col) {
        if (drawing[row][col] == '.') cells.push_back({row, col});
      }
    }
    return cells;
  }
  bool over() const { return refused_ || game_.status().over(); }
  Player winner() const { return game_.status().winner; }

  Player to_move = Player::kOne;

 private:
  static Rules WithFreeTurns(Rules rules) {
    rules.turn_order = TurnOrder::kFree;
    return *Resolve(rules);
  }

  Game game_;
  bool refused_ = false;
};

// How many games a bot wins, draws and loses.
struct Record {
  int won = 0;
  int drawn = 0;
  int lost = 0;

  void Add(Player winner, Player bot) {
    ++(winner == bot ? won : winner == Player::kNobody ? drawn : lost);
  }
};

inline Record AgainstEveryLine(Table& table, Player bot, BotLevel level, uint64_t seed,
                               Record record = {}) {
  if (table.over()) {
    record.Add(table.winner(), bot);
    return record;
  }
  for (const Cell cell :
       table.to_move == bot ? std::vector{table.Suggest(level, seed)} : table.FreeCells()) {
    table.Play(cell);
    record = AgainstEveryLine(table, bot, level, seed, record);
    table.TakeBack();
  }
  return record;
}

}  // namespace tictactoe::service
