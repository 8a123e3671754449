#pragma once

#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "service/sessions/session.h"

namespace tictactoe::service {

// Consecutive moves of a game.
struct MovePage {
  int after_move = 0;  // The first of `moves` has the next number.
  std::vector<PlayedMove> moves;
  GameStatus status;  // As of the last of them, or the present one if no move follows.
  bool more = false;
};

// Up to `limit` of the moves that follow `after_move` among the log's first `length` entries.
MovePage ReadMoves(const Game& game, int length, int after_move, int limit);

// A cursor into a game's committed log. It holds no moves, so a slow reader costs nothing and
// delays nobody. For use by one thread at a time.
class Watch {
 public:
  static constexpr int kMaxPageSize = 1000;

  // `wake` runs once each time that Next has come up empty and there may be news. It runs under the
  // session's lock, so it may only pass the word on.
  Watch(std::shared_ptr<Session> session, std::shared_ptr<const GameRecord> record, int after_move,
        absl::AnyInvocable<void()> wake);
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  // The next moves or the ending, or nothing if there is no news. The first call always gives a
  // page. GAME_NOT_FOUND once the game is gone.
  absl::StatusOr<std::optional<MovePage>> Next();

 private:
  const std::shared_ptr<Session> session_;
  const std::shared_ptr<const GameRecord> record_;  // Tells this game from a later one of its id.
  std::list<Session::Watcher>::iterator watcher_;
  int cursor_;  // Entries given out.
  bool started_ = false;
};

}  // namespace tictactoe::service
