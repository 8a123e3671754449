#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "absl/container/inlined_vector.h"
#include "service/base/mutex.h"
#include "service/sessions/request.h"
#include "service/sessions/watched_games.h"

namespace tictactoe::service {

// What a session needs from the table that holds it.
class SessionHost {
 public:
  // The id's session has no game and nothing to do. Called with no lock held.
  virtual void OnVacant(const std::string& id) = 0;

  Store& store;
  const std::function<Time()> now;
  WatchedGames watched;

 protected:
  SessionHost(Store& games, std::function<Time()> clock) : store(games), now(std::move(clock)) {}
  ~SessionHost() = default;
};

// The serial owner of one game id, and a cache of that game's log. Thread-safe.
//
// It serves requests in rounds, in order of arrival: it judges those that are waiting, commits what
// they played as one change, and only then answers them. A round that played nothing is answered
// at once, or, on a shared store, after the copy has proved current. A round that loses a race to
// another server is taken back, catches up, and is judged again.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::string id, SessionHost& host) : id_(std::move(id)), host_(host) {}

  const std::string& id() const { return id_; }

  // Takes the request, unless the session has retired: then the id needs a new session.
  [[nodiscard]] bool Submit(std::unique_ptr<Request>& request);

  // The game that it holds, if any, which another server may have deleted.
  std::shared_ptr<const GameRecord> Peek();

  // Makes sure that its watchers learn of a deadline that has passed, and of all that is stored.
  void Recheck();

  // Retires if it has nothing to do and no game.
  bool RetireIfVacant();
  // Retires if it has nothing to do and no watcher. With `spare_used`, it must also have had no
  // request since this was last called.
  bool RetireIfIdle(bool spare_used);

 private:
  friend class Watch;

  struct Copy {
    GameKey key;
    std::shared_ptr<const GameRecord> record;
    Game game;
    int committed;         // The rest of the game's log is the change in flight.
    bool erasing = false;  // The change in flight deletes the game.
  };
  struct Watcher {
    absl::AnyInvocable<void()> wake;
    bool waiting = false;
  };
  using Requests = absl::InlinedVector<std::unique_ptr<Request>, 2>;

  // What a round needs next.
  struct Rest {
    bool vacant;
  };
  struct Load {
    std::shared_ptr<const GameRecord> creating;
  };
  struct Refresh {
    GameKey key;
    int length;
  };
  struct Answer {};
  using Step = std::variant<Rest, Load, Refresh, Change, Answer>;

  void Serve();
  Step Plan(bool yield);
  Step JudgeRound() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void StartIo(Step step);
  template <typename Result>
  auto ThenServe(void (Session::*absorb)(absl::StatusOr<Result>));
  void OnLoaded(absl::StatusOr<std::optional<StoredGame>> stored);
  void OnRefreshed(absl::StatusOr<std::optional<std::vector<Entry>>> entries);
  void OnCommitted(absl::StatusOr<bool> committed);
  absl::Status CatchUp(const std::optional<std::vector<Entry>>& entries);
  void AnswerRound(const absl::Status& outcome);
  void WakeWatchers() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::string id_;
  SessionHost& host_;

  Mutex mutex_;
  std::optional<Copy> copy_ ABSL_GUARDED_BY(mutex_);
  // Null while it has none, as most sessions do.
  std::unique_ptr<std::list<Watcher>> watchers_ ABSL_GUARDED_BY(mutex_);
  Requests requests_ ABSL_GUARDED_BY(mutex_);
  int round_size_ ABSL_GUARDED_BY(mutex_) = 0;    // The round is the first so many requests.
  bool fresh_ ABSL_GUARDED_BY(mutex_) = false;    // The copy was read since the round began.
  bool suspect_ ABSL_GUARDED_BY(mutex_) = false;  // The store may hold more than the copy.
  bool used_ ABSL_GUARDED_BY(mutex_) = false;
  bool retired_ ABSL_GUARDED_BY(mutex_) = false;
  bool serving_ ABSL_GUARDED_BY(mutex_) = false;  // A thread is in Serve, or I/O is in flight.

  // Set by whichever comes first, the store's callback or the return of the call that took it.
  // The other goes on serving, so a store that completes at once causes no recursion.
  std::atomic<bool> handed_over_ = false;
};

absl::Status GameNotFound(absl::string_view id);

}  // namespace tictactoe::service
