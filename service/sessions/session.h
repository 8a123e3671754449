#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "service/base/mutex.h"
#include "service/sessions/cached_game.h"
#include "service/sessions/request_queue.h"

namespace tictactoe::service {

class SessionTable;

// The serial owner of one game id. Thread-safe. It has three parts: a queue of requests, a cached
// copy of the game, and that game's watchers.
//
// It serves requests in rounds: it judges those that are waiting, commits what they played as one
// change, and only then answers them. It has no thread. Whichever thread submits to an idle
// session, or brings it the store's result, serves it until it must wait for the store again.
//
//   Retired <--- evicted, or no game --- Idle --- Submit ---> Serving
//                                         ^--- nothing waits ----+
//
// While it is Serving, each round takes these steps. An error from the store, or a Load that finds
// no game, goes straight to Answer.
//
//   ChooseStep -+- there is no copy -------> Load ------> ChooseStep
//               +- the copy needs a check -> Refresh ---> ChooseStep
//               +-> Judge -+- played -> Commit -+- done ----------------> Answer
//                          |                    +- lost a race ---------> Refresh
//                          +- played nothing ---+- the copy is current -> Answer
//                                               +- it may be behind ----> Refresh
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::string id, SessionTable& table) : id_(std::move(id)), table_(table) {}

  const std::string& id() const { return id_; }

  // Takes the request, unless the session has retired: then the id needs a new session.
  [[nodiscard]] bool Submit(std::unique_ptr<Request>& request);

  // Null if it has no copy. Another server may have deleted the game since it was cached.
  std::shared_ptr<const GameRecord> CachedRecord();

  // Makes sure that its watchers learn of a deadline that has passed, and of all that is stored.
  void Recheck();

  // Retires if it has nothing to do and no game.
  bool RetireIfVacant();
  // Retires if it has nothing to do and no watcher. With `spare_used`, it must also have had no
  // request since this was last called.
  bool RetireIfIdle(bool spare_used);

 private:
  friend class Watch;

  enum class State : uint8_t { kIdle, kServing, kRetired };
  struct Watcher {
    absl::AnyInvocable<void()> wake;
    bool waiting = false;  // It has read all there is, and hasn't been woken since.
  };

  // The steps of the diagram. A Change is a Commit.
  struct GoIdle {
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
  using Step = std::variant<GoIdle, Load, Refresh, Change, Answer>;

  // Takes steps until the session is idle or must wait for the store.
  void Serve();
  // Begins a round if none is under way. With `yield`, it gives the thread up by a Refresh.
  Step ChooseStep(bool yield);
  // Plays the round's requests on the copy, ahead of the store.
  Step JudgeRound() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Whether another server may have written what the copy lacks.
  bool MayBeBehind() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  void AskStore(Step step);
  // The store's callback that gives a result to `on_result`, and then goes on serving.
  template <typename Result>
  auto ThenServe(void (Session::*on_result)(absl::StatusOr<Result>));
  // Each updates the copy, and answers the round if the result settles it.
  void OnLoaded(absl::StatusOr<std::optional<StoredGame>> stored);
  void OnRefreshed(absl::StatusOr<std::optional<GameLog>> entries);
  void OnCommitted(absl::StatusOr<bool> committed);

  // Ends the round. Its requests give their own answers if `outcome` is OK.
  void AnswerRound(const absl::Status& outcome);
  void WakeWatchers() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::string id_;
  SessionTable& table_;

  Mutex mutex_;
  RequestQueue queue_ ABSL_GUARDED_BY(mutex_);
  std::optional<CachedGame> cached_ ABSL_GUARDED_BY(mutex_);
  // Null while it has none, as most sessions do.
  std::unique_ptr<std::list<Watcher>> watchers_ ABSL_GUARDED_BY(mutex_);
  State state_ ABSL_GUARDED_BY(mutex_) = State::kIdle;
  bool used_lately_ ABSL_GUARDED_BY(mutex_) = false;  // For RetireIfIdle.

  // Set by whichever comes first, the store's callback or the return of the call that took it.
  // The other goes on serving, so a store that completes at once causes no recursion.
  std::atomic<bool> handed_over_ = false;
};

absl::Status GameNotFound(absl::string_view id);

}  // namespace tictactoe::service
