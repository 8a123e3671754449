#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "service/sessions/game_list.h"
#include "service/sessions/housekeeper.h"
#include "service/sessions/move_batch.h"
#include "service/sessions/session_table.h"
#include "service/sessions/watch.h"
#include "service/store/store.h"

namespace tictactoe::service {

struct GameView {
  GameSummary summary;
  std::vector<std::string> board;
};

// What a player has to go on.
struct Turn {
  Rules rules;
  std::vector<Move> moves;
  Player player;
};

Time WallClock();

struct RefereeOptions {
  size_t max_games = 1'000'000;  // Held in memory.
  // Deletes games with no move or ending for this long, unless a clock is running.
  std::optional<Duration> expire_after;
  std::function<Time()> now = WallClock;
};

// Everything that a caller can do with games. Thread-safe, and no method waits for I/O.
//
// Every answer, a refusal too, rests only on what the store has committed, and takes in every
// answer that any server on that store gave before the call. Calls for one game take effect in
// the order they were made. Arguments other than guards are needed only until the method returns.
class Referee {
 public:
  explicit Referee(std::unique_ptr<Store> store, RefereeOptions options = {});
  // Completes the calls in flight. No Watch may be left.
  ~Referee();

  // Sets the create_time. If the id exists, gives that game when it was created alike, and
  // GAME_ID_TAKEN when not. Seat hashes are salted, so comparing those is up to the guard.
  void Create(GameRecord record, const AccessCheck* guard, Callback<GameSummary> done);

  void Play(const MoveCommand& order, const AccessCheck* guard, Callback<GameStatus> done);
  // Gives a result for each order. Those of one game are committed together.
  void PlayAll(absl::Span<const MoveCommand> orders, const AccessCheck* guard,
               MoveResultsCallback done);
  void Resign(GameRef game, Player player, Callback<GameStatus> done);
  // Gives the game as it was.
  void Delete(GameRef game, Callback<GameSummary> done);

  // The game's record if it is in memory, which may be out of date. Null says nothing.
  std::shared_ptr<const GameRecord> Peek(absl::string_view id);
  void Describe(absl::string_view id, Callback<GameSummary> done);
  void List(const ListQuery& query, Callback<GamePage> done);
  // For nobody: whoever is on turn, else player 1. Refuses a player who may not move.
  void ViewTurn(GameRef game, Player player, Callback<Turn> done);
  void View(GameRef game, Callback<GameView> done);
  void ListMoves(GameRef game, int after_move, int limit, Callback<MovePage> done);
  // See Watch for `wake`.
  void StartWatch(GameRef game, int after_move, absl::AnyInvocable<void()> wake,
                  Callback<std::unique_ptr<Watch>> done);

  absl::Status health() const { return store_->health(); }
  size_t games_in_memory() const { return sessions_.size(); }

 private:
  const RefereeOptions options_;
  std::unique_ptr<Store> store_;
  SessionTable sessions_;
  std::optional<Housekeeper> housekeeper_;
};

}  // namespace tictactoe::service
