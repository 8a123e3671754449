#pragma once

// What a load plays, and the replies that it must get, whatever carries them.

#include <array>
#include <atomic>

#include "tests/bench/games.h"
#include "tests/bench/subject.h"

namespace tictactoe::bench {

inline constexpr int kLanes = 64;
inline constexpr int kGamesPerLane = 16;
inline constexpr size_t kLiveGames = kLanes * kGamesPerLane;

// What the lanes of one load share.
struct Run {
  bool GoesOn() const { return Stopwatch::now() < end && games_begun + kLiveGames <= ids.size(); }

  bool floor;
  std::vector<std::string> ids;  // Of the games that have been created for it.
  Stopwatch::time_point end;
  std::atomic<size_t> games_begun = 0;
};

struct Expected {
  int next_player() const { return over ? 0 : 1 + move_count % 2; }
  void Check(const v1::GameStatus& status) const {
    Require(status.move_count() == move_count && status.winner() == winner &&
                status.next_player() == next_player(),
            "a reply is wrong");
  }

  int move_count = 0;
  bool over = false;
  int winner = 0;
};

// A known game under way.
struct Table {
  bool needs_game() const { return game == nullptr || sent == std::ssize(game->cells); }

  // Fills in all but the game's id.
  Expected NextMove(v1::MoveRequest& move) {
    move.set_row(game->cells[sent].first);
    move.set_col(game->cells[sent].second);
    move.set_player(1 + sent % 2);
    move.set_move_number(++sent);
    return {sent, needs_game(), needs_game() ? game->winner : 0};
  }

  const KnownGame* game = nullptr;
  size_t index = 0;  // Into the run's ids.
  int sent = 0;
};

// One lane's games, which take turns.
class Tables {
 public:
  Expected NextMove(Run& run, v1::MoveRequest& move) {
    Table& table = tables_[turn_++ % kGamesPerLane];
    if (table.needs_game()) {
      const size_t index = run.games_begun++;
      table = {&KnownGames()[index % KnownGames().size()], index};
    }
    move.set_game_id(run.ids[table.index]);
    const Expected expected = table.NextMove(move);
    return run.floor ? Expected{expected.move_count} : expected;
  }

 private:
  std::array<Table, kGamesPerLane> tables_;
  size_t turn_ = 0;
};

// kLanes callers, each with one request in flight, on two threads.
class Callers {
 public:
  virtual ~Callers() = default;
  // Returns once the run no longer goes on, with each request's time in milliseconds.
  virtual std::vector<double> Play() = 0;
};

std::unique_ptr<Callers> NewHttpCallers(const Subject& subject, Run& run);

}  // namespace tictactoe::bench
