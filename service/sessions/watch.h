#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "service/sessions/session.h"

namespace tictactoe::service {

// Consecutive moves of a game.
struct MovePage {
  int after_move = 0;  // The first of `moves` has the next number.
  std::vector<Entry> moves;
  GameStatus status;  // As of the last of the moves, or the present one if no move follows.
  bool more = false;
};

// Up to `limit` of the moves that follow `after_move`.
MovePage ReadMoves(const CommittedGame& committed, int after_move, int limit);

struct BoardView {
  std::vector<std::string> rows;
  std::vector<Cell> forbidden;
};

struct GameView {
  // Gives the board as of the summary, on any thread, so that a waiting view holds no megabyte.
  // GAME_NOT_FOUND if the game has been deleted since.
  absl::StatusOr<BoardView> DrawBoard() const;

  GameSummary summary;
  std::shared_ptr<Session> session;
};

// Gives the callback that is to be told, once, that there may be news.
using AwaitNews = std::function<StatusCallback()>;

class Watchers;

// A cursor into a game's committed log. A watch holds no moves, so a slow reader costs nothing and
// delays nobody. For use by one thread at a time.
class Watch {
 public:
  // Next and ViewIf call `await` when they come up empty. The callback runs under the session's
  // lock, so it must only post to another thread.
  Watch(Watchers& watchers, const GameTransaction& game, int after_move, AwaitNews await);
  ~Watch();
  Watch(const Watch&) = delete;

  // The next moves, the ending, an offer, its answer or a deadline that has moved, or nothing if
  // there is no news. The first call always gives a page. GAME_NOT_FOUND once the game is gone.
  absl::StatusOr<std::optional<MovePage>> Next();
  // In place of Next: the game as it stands, if its status is wanted, and else nothing.
  absl::StatusOr<std::optional<GameView>> ViewIf(
      absl::FunctionRef<bool(const GameStatus&)> is_wanted);

  const GameRecord& record() const { return *record_; }

 private:
  // The session's lock must be held, so that no news can come before the wait begins.
  void BeginWait();

  Watchers& watchers_;
  const std::shared_ptr<Session> session_;
  const std::shared_ptr<const GameRecord> record_;  // Tells this game from a later one of its id.
  const GameKey key_;
  const AwaitNews await_;
  int cursor_;                             // How many entries have been given out.
  std::optional<Time> deadline_;           // As last given out.
  std::optional<MadeOffer> latest_offer_;  // The same.
  bool started_ = false;
};

// All of a server's watches, by session. Thread-safe.
class Watchers {
 public:
  // Tells the session's watches that are waiting for news.
  void Wake(Session* session);
  std::vector<std::shared_ptr<Session>> WatchedSessions();

 private:
  friend class Watch;

  Mutex mutex_;
  absl::flat_hash_map<Session*, absl::flat_hash_map<const Watch*, StatusCallback>> waiting_
      ABSL_GUARDED_BY(mutex_);  // Has an element for each session that has a watch.
};

}  // namespace tictactoe::service
