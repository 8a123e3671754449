#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "service/base/mutex.h"
#include "service/sessions/request_queue.h"
#include "service/sessions/service_clock.h"

namespace tictactoe::service {

class SessionTable;

// What the store has committed of a session's game.
struct CommittedGame {
  GameStatus status() const { return offers.AddTo(game.PresentStatus(length)); }

  const Game& game;  // Any entries beyond `length` are those of a commit in flight.
  int length;
  const Offers& offers;
};

// The serial owner of one game id: a queue of requests, and a copy of the game. Thread-safe.
//
// A session serves its requests in rounds. It judges the requests that are waiting, commits what
// they played as one change, and only then answers them. A session has no thread. Whichever thread
// brings it a request or the store's result serves it, until it is idle or must wait for the store.
//
//   TakeStep -+- there is no copy -------> Load ------> TakeStep
//             +- the copy needs a check -> Refresh ---> TakeStep
//             +-> Judge -+- played -> Commit -+- done ----------------> AnswerRound
//                        |                    +- lost a race ---------> Refresh
//                        +- played nothing ---+- the copy is current -> AnswerRound
//                                             +- it may be behind ----> Refresh
//
// An error from the store, a Load that finds no game, or a round whose callers have all gone, goes
// straight to AnswerRound. Where a timed game is to be created or judged, and the clock may have
// missed an outage, the step is AwaitHeartbeat instead, and then TakeStep again.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::string id, SessionTable& table) : id_(std::move(id)), table_(table) {}

  const std::string& id() const { return id_; }

  // Times the request and queues it. Returns true if the caller must then call Serve().
  [[nodiscard]] bool Enqueue(std::unique_ptr<Request> request);
  void Serve();

  // Makes sure that any watchers learn of a deadline that has passed or moved, and of all that is
  // stored.
  void Recheck();

  // Null if there is no copy. Another server may have deleted the game since it was copied.
  std::shared_ptr<const GameRecord> CachedRecord();
  // Lets `read` see the copy under the session's lock.
  // GAME_NOT_FOUND once the record's game has been deleted, even if another has its id.
  absl::Status ReadCopy(const GameRecord& record,
                        absl::FunctionRef<void(const CommittedGame&)> read);

  // Whether the session has no request, and no game that is being watched.
  bool IsUnneeded();

  std::atomic<int> watch_count = 0;  // Kept by each Watch.

 private:
  enum class Freshness : uint8_t {
    kCurrent,    // The copy was read from the store during this round.
    kUnchecked,  // The copy is current, unless another server has written since.
    kInDoubt,    // A commit failed or lost a race, so the store may hold more.
    kPartial,    // The store holds more: a long log is read a slice at a time.
  };
  struct Copy {
    GameKey key;
    std::shared_ptr<const GameRecord> record;
    Game game{record->rules, record->created()};
    int committed = game.length();  // Any further entries are those of the commit in flight.
    Offers offers;                  // As committed.
    std::shared_ptr<const ChangeOfOffers> offers_in_flight;  // Null unless a commit changes them.
    Freshness freshness = Freshness::kUnchecked;
    uint32_t record_bytes = record->bytes();  // Kept, so that a move need not read the record.
  };
  // What the round is waiting for from the store.
  enum class Wait : uint8_t { kNothing, kResult, kAbandonableRead };
  enum class HeartbeatOfRound : uint8_t { kNone, kSucceeded, kFailed };

  // A move abandons the wait for a read, which may be long. The round then begins again.
  bool MustWait() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Returns false if no request is waiting.
  bool BeginRound() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Whether another server may have written what the copy lacks, or the store may have lost it,
  // and that matters to the round.
  bool MayBeBehind() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Reads the clock, and corrects the request's time by what that has learnt since.
  ClockReading ReadClockFor(Request& request) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // These two return false if a heartbeat must come first.
  bool SetCreateTime(Request& request) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool EnforceDeadline(Request& request) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  // The steps of the diagram. Each releases the lock while it calls the store or a callback.
  void TakeStep() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Load() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Refresh() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Judge() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Commit(GameTransaction& transaction) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void AwaitHeartbeat() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void AnswerRound() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  // Begins a wait. The callback gives the store's result to `on_result`, and goes on serving.
  template <typename Result>
  Callback<Result> WaitFor(Wait wait, absl::Status (Session::*on_result)(Result))
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Each brings the copy up to date with a result. An error becomes the round's outcome.
  absl::Status OnLoaded(std::optional<StoredGame> stored) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status OnRefreshed(std::optional<LogSlice> slice) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status OnCommitted(bool applied) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status OnErased(bool applied) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  absl::Status OnHeartbeat(bool succeeded) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void WakeWatchers() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void QueueAnyBotTurn() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::string id_;
  SessionTable& table_;

  Mutex mutex_;
  RequestQueue queue_ ABSL_GUARDED_BY(mutex_);
  std::optional<Copy> copy_ ABSL_GUARDED_BY(mutex_);
  std::optional<absl::Status> outcome_ ABSL_GUARDED_BY(mutex_);  // Set once the round is settled.
  bool serving_ ABSL_GUARDED_BY(mutex_) = false;                 // A thread is in Serve.
  HeartbeatOfRound heartbeat_ ABSL_GUARDED_BY(mutex_) = HeartbeatOfRound::kNone;
  Wait wait_ ABSL_GUARDED_BY(mutex_) = Wait::kNothing;
  // Numbers each call to the store, so that the result of an abandoned one is ignored.
  uint32_t wait_number_ ABSL_GUARDED_BY(mutex_) = 0;
  int rounds_since_wait_ ABSL_GUARDED_BY(mutex_) = 0;
  std::optional<uint32_t> reported_bytes_ ABSL_GUARDED_BY(mutex_);  // As last given to the table.
};

}  // namespace tictactoe::service
