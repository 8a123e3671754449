// Time a move over whole games, making and freeing each game included.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <random>

#include "service/bot/bot.h"
#include "service/engine/game.h"
#include "tests/support/seed.h"

namespace tictactoe::service {
namespace {

// Random cells in turn, until the game ends or has `most` moves.
std::vector<Move> RandomGame(const Rules& rules, int most, std::mt19937& random) {
  std::vector<Cell> cells;
  for (int i = 0; i < rules.area(); ++i) cells.push_back({i / rules.cols, i % rules.cols});
  std::shuffle(cells.begin(), cells.end(), random);
  Game game(rules, Moment());
  std::vector<Move> moves;
  while (!game.status().over() && game.length() < most) {
    moves.push_back({cells[game.length()], game.status().next_player});
    game.Play(moves.back()).value();
  }
  return moves;
}

// Each player fills rows of their own with runs that stop one short of a win.
std::vector<Move> LongRuns(const Rules& rules, int most, std::mt19937&) {
  std::vector<Move> moves;
  for (int i = 0; std::ssize(moves) < most; ++i) {
    const Cell cell{i / rules.cols * 2, i % rules.cols};
    if (cell.col % rules.win_length == 0) continue;
    moves.insert(moves.end(), {{cell, Player::kOne}, {cell + Cell{1, 0}, Player::kTwo}});
  }
  return moves;
}

// Random columns, each filled from the bottom, so that the moves suit gravity.
std::vector<Move> StackedGame(const Rules& rules, int most, std::mt19937& random) {
  Game game(rules, Moment());
  std::vector<int> heights(rules.cols);
  std::vector<Move> moves;
  while (!game.status().over() && game.length() < most) {
    const int col = static_cast<int>(random() % rules.cols);
    if (heights[col] == rules.rows) continue;
    moves.push_back({{rules.rows - ++heights[col], col}, game.status().next_player});
    game.Play(moves.back()).value();
  }
  return moves;
}

// The bot against itself, whose marks crowd together and make threats as people's do.
std::vector<Move> BotsGame(const Rules& rules, int most, std::mt19937& random) {
  Game game(rules, Moment());
  std::vector<Move> moves;
  while (!game.status().over() && game.length() < most) {
    const Turn turn = game.TurnOf(Player::kNobody).value();
    moves.push_back({ChooseMove(turn, BotLevel::kMedium, random()).value(), turn.player});
    game.Play(moves.back()).value();
  }
  return moves;
}

template <typename PlayGame>
void Measure(benchmark::State& state, Rules stated, int most_moves, PlayGame play,
             decltype(RandomGame)* make_game = RandomGame) {
  stated.turn_order = TurnOrder::kPlayerOneFirst;
  const Rules rules = *Resolve(stated);
  std::mt19937 random(kSeed);
  // Enough different moves that the CPU can't learn their branches by heart.
  std::vector<std::vector<Move>> games;
  size_t moves = 0;
  while (moves < 20'000) moves += games.emplace_back(make_game(rules, most_moves, random)).size();
  // A refusal would be timed as a move.
  for (const std::vector<Move>& moves_of_game : games) {
    Game game(rules, Moment());
    for (const Move& move : moves_of_game) game.Play(move).value();
  }
  for ([[maybe_unused]] auto iteration : state) {
    for (const std::vector<Move>& game : games) play(rules, game);
  }
  state.SetItemsProcessed(static_cast<int64_t>(state.iterations() * moves));
}

void PlayOnEngine(const Rules& rules, const std::vector<Move>& moves) {
  Game game(rules, Moment());
  for (const Move& move : moves) benchmark::DoNotOptimize(game.Play(move));
}

// The obvious referee: after each move, it reads every row, column and diagonal.
void PlayByScanning(const Rules& rules, const std::vector<Move>& moves) {
  const int side = rules.rows;
  std::vector<Player> board(rules.area());
  for (const Move& move : moves) {
    board[move.cell.row * side + move.cell.col] = move.player;
    const auto full = [&](int first, int step) {
      int marks = 0;
      for (int i = 0; i < side; ++i) marks += board[first + i * step] == move.player;
      return marks == side;
    };
    bool won = full(0, side + 1) || full(side - 1, side - 1);
    for (int line = 0; line < side; ++line) won = won || full(line * side, 1) || full(line, side);
    benchmark::DoNotOptimize(won);
  }
}

void FullLines(benchmark::State& state) {
  const int side = static_cast<int>(state.range(0));
  Measure(state, {.rows = side}, side * side, PlayOnEngine);
}

// Games stop at 50,000 moves, so that the board is about as full for every length.
void InARow(benchmark::State& state) {
  Measure(state, {kMaxSide, kMaxSide, static_cast<int>(state.range(0))}, 50'000, PlayOnEngine);
}

void InARowWithLongRuns(benchmark::State& state) {
  Measure(state, {kMaxSide, kMaxSide, static_cast<int>(state.range(0))}, 50'000, PlayOnEngine,
          LongRuns);
}

// The same moves of four in a row, with the rule and without.
void Stacked(benchmark::State& state) {
  const Rules rules{
      .rows = static_cast<int>(state.range(0)), .win_length = 4, .gravity = state.range(1) == 1};
  Measure(state, rules, 50'000, PlayOnEngine, StackedGame);
}

void Renju(benchmark::State& state) {
  Measure(state, {.rows = 15, .win_length = 5, .renju = true}, 100, PlayOnEngine, BotsGame);
}

void Scan(benchmark::State& state) {
  const int side = static_cast<int>(state.range(0));
  Measure(state, {.rows = side}, side * side, PlayByScanning);
}

BENCHMARK(FullLines)->ArgName("n")->Arg(3)->Arg(10)->Arg(100)->Arg(1000);
BENCHMARK(InARow)->ArgName("k")->Arg(5)->Arg(50)->Arg(900);
BENCHMARK(InARowWithLongRuns)->ArgName("k")->Arg(5)->Arg(50)->Arg(900);
BENCHMARK(Stacked)->ArgNames({"n", "gravity"})->ArgsProduct({{7, 100, 1000}, {0, 1}});
BENCHMARK(Renju);
BENCHMARK(Scan)->ArgName("n")->Arg(100);

}  // namespace
}  // namespace tictactoe::service
