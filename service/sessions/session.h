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
// no game, goes straight to Answer. Only a delete that finds the game damaged takes one more step,
// EraseDamaged.
//
//   ChooseStep -+- there is no copy -------> Load ------> ChooseStep
//               +- the copy needs a check -> Refresh ---> ChooseStep
//               +-> Judge -+- played -> Commit -+- done ----------------> Answer
//                          |                    +- lost a race ---------> Refresh
//                          +- played nothing ---+- the copy is current -> Answer
//                                               +- it may be behind ----> Refresh
//
// While it waits for a Load or a Refresh that no move needs, it is AwaitingRead. A move that comes
// then abandons that wait, which may be long, and the round begins again with the move at its head.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::string id, SessionTable& table) : id_(std::move(id)), table_(table) {}

  const std::string& id() const { return id_; }

  // Times the request and takes it, unless the session has retired: then the id needs a new
  // session.
  [[nodiscard]] bool Submit(std::unique_ptr<Request>& request);

  // Null if it has no copy. Another server may have deleted the game since it was cached.
  std::shared_ptr<const GameRecord> CachedRecord();

  // The board of that game after so many committed moves, even once the session has retired.
  // GAME_NOT_FOUND if the game has been deleted.
  absl::StatusOr<std::vector<std::string>> BoardRows(const GameRecord& record, int move_count);

  // Makes sure that its watchers learn of a deadline that has passed, and of all that is stored.
  void Recheck();

  // Retires if it has nothing to do, and no game that is worth keeping.
  bool RetireIfVacant();
  // Retires if it has nothing to do and no watcher. With `keep_used`, it must also have had no
  // request since this was last called.
  bool RetireIfIdle(bool keep_used);
  // Retires if it has nothing to do, no watcher, and a short game. If not, it will report itself
  // to the table again.
  bool RetireIfSpare();

 private:
  friend class Watch;

  enum class State : uint8_t { kIdle, kServing, kAwaitingRead, kRetired };
  struct Watcher {
    absl::AnyInvocable<void()> wake;
    bool waiting = false;  // It has read all there is, and hasn't been woken since.
  };

  // The steps of the diagram.
  struct GoIdle {
    bool vacant;
    bool newly_spare = false;
  };
  struct Load {
    Priority priority;
    std::shared_ptr<const GameRecord> creating;
  };
  struct Refresh {
    Priority priority;
    GameKey key;
    int length;
  };
  struct Commit {
    Priority priority;
    Change change;
  };
  struct EraseDamaged {};
  struct Answer {};
  using Step = std::variant<GoIdle, Load, Refresh, Commit, EraseDamaged, Answer>;

  bool IsVacant() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) { return !cached_ || transient_; }
  // False once that game has been deleted, even if another has its id.
  bool HasGame(const GameRecord& record) const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return cached_ && cached_->record.get() == &record;
  }
  bool HasShortGame() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool RetireIf(bool condition) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  // Takes steps until the session is idle or must wait for the store.
  void Serve();
  // Begins a round if none is under way. With `yield`, it gives the thread up by a Refresh.
  Step ChooseStep(bool yield);
  // Plays the round's requests on the copy, ahead of the store.
  Step JudgeRound() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Whether another server may have written what the copy lacks, or the store may have lost it.
  bool MayBeBehind() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Refresh NewRefresh() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Tells the table how much memory the session now takes.
  void CountBytes(size_t bytes) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  // Returns whether this thread goes on serving. If not, the store's callback or a move will.
  bool AskStore(Step step);
  // Returns whether it did. If so, the caller must serve.
  bool AbandonReadForMove() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // The store's callback that gives a result to `on_result`, and then goes on serving. With a
  // `ticket`, it does nothing if that wait has been abandoned.
  template <typename Result>
  auto ThenServe(void (Session::*on_result)(absl::StatusOr<Result>),
                 std::optional<uint32_t> ticket);
  // Each updates the copy, and answers the round if the result settles it.
  void OnLoaded(absl::StatusOr<std::optional<StoredGame>> stored);
  void OnRefreshed(absl::StatusOr<std::optional<LogSlice>> slice);
  void OnCommitted(absl::StatusOr<bool> committed);
  void OnErasedDamaged(absl::StatusOr<bool> erased);

  // Ends the round. Its requests give their own answers if `result` is OK.
  void AnswerRound(const absl::Status& result);
  void WakeWatchers() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::string id_;
  SessionTable& table_;

  Mutex mutex_;
  RequestQueue queue_ ABSL_GUARDED_BY(mutex_);
  std::optional<CachedGame> cached_ ABSL_GUARDED_BY(mutex_);
  // Null while it has none, as most sessions do.
  std::unique_ptr<std::list<Watcher>> watchers_ ABSL_GUARDED_BY(mutex_);
  State state_ ABSL_GUARDED_BY(mutex_) = State::kIdle;
  uint32_t read_ticket_ ABSL_GUARDED_BY(mutex_) = 0;  // Changes as a read's wait ends, either way.
  uint32_t counted_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // Only listings and sweeps have used it, so it is not worth keeping.
  bool transient_ ABSL_GUARDED_BY(mutex_) = true;
  bool erasing_damaged_ ABSL_GUARDED_BY(mutex_) = false;  // That is the round's last step.
  bool used_lately_ ABSL_GUARDED_BY(mutex_) = false;      // For RetireIfIdle.
  bool reported_spare_ ABSL_GUARDED_BY(mutex_) = false;

  // Set by whichever comes first, the store's callback or the return of the call that took it.
  // The other goes on serving, so a store that completes at once causes no recursion.
  std::atomic<bool> handed_over_ = false;
};

absl::Status GameNotFound(absl::string_view id);

}  // namespace tictactoe::service
