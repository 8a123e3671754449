#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "service/store/store.h"

namespace tictactoe::service {

class Session;

// A game as a request sees it: with what earlier requests played, which may not be committed yet.
struct GameTransaction {
  // What to commit besides the entries. Only a request that is judged alone may set it, or
  // `new_offers`.
  enum class Effect { kNone, kSaveIndexedState, kErase };

  Session& session;
  GameKey key;
  const std::shared_ptr<const GameRecord>& record;
  Game& game;
  const Offers& offers;
  Moment now;  // When the request was submitted, however long it has waited since.
  Effect effect = Effect::kNone;
  std::optional<Offers> new_offers;
};

struct GameSummary {
  GameKey key;
  std::shared_ptr<const GameRecord> record;
  GameStatus status;
};

inline GameSummary SummaryOf(const GameTransaction& transaction) {
  return {transaction.key, transaction.record, transaction.offers.AddTo(transaction.game.status())};
}

// Says whether a caller may go on, given the game that has the id (null if none has) and the player
// that the request acts as, if any. The check runs under the session's lock.
using AccessCheck = std::function<absl::Status(const GameTransaction* game, Player acting_as)>;

// Refuses a caller who fails the check, if there is one, or who acts as a bot.
absl::Status CheckAccess(const AccessCheck* check, const GameTransaction& game, Player acting_as);

// A game's id, and the caller's check if it has one. The check must last until the answer.
struct GameRef {
  absl::string_view id;
  const AccessCheck* access_check = nullptr;
  Player acting_as = Player::kNobody;
  std::stop_token caller_gone;  // A read whose caller has gone may give absl::Cancelled.
};

// What one call asks of one game.
class Request {
 public:
  enum class Kind : uint8_t {
    kMove,       // Moves, take-backs or an ending. Its priority is a move's, so it is never shed.
    kRead,       // Plays nothing, so moves may overtake it.
    kExclusive,  // May create or erase the game, or save its offers or its indexed state, and so
                 // has a round to itself.
  };

  virtual ~Request() = default;

  // Reads or plays on the transaction, and keeps the answer to itself. Runs under the session's
  // lock, and runs again if the transaction turns out to have been out of date.
  virtual void Judge(GameTransaction& transaction) = 0;

  // Called once, with no lock held. If `outcome` is OK, everything that the last Judge saw or
  // played is committed, so its answer may go out. Otherwise `outcome` is the answer.
  virtual void Answer(const absl::Status& outcome) = 0;

  const AccessCheck* access_check = nullptr;
  Player acting_as = Player::kNobody;
  std::stop_token caller_gone;  // Only for a read.
  absl::Status access_status;   // Judge doesn't run unless this is OK.
  Kind kind = Kind::kMove;
  Priority priority = Priority::kMove;
  bool deletes = false;           // Even if the game is too damaged to be judged.
  bool accepts_old_copy = false;  // It need not see what other servers have committed.
  Moment time;                    // Set as the request is submitted.
  // The game to create if none has the id. The session sets its time.
  std::shared_ptr<GameRecord> creates;
  bool id_was_taken = false;  // By the last try to create it.
};

// The request that gives `done` whatever `judge(transaction)` returns.
template <typename Result, typename Judgement>
std::unique_ptr<Request> NewRequest(Request::Kind kind, Priority priority, Judgement judge,
                                    Callback<Result> done) {
  class Typed final : public Request {
   public:
    Typed(Judgement judge, Callback<Result> done)
        : judge_(std::move(judge)), done_(std::move(done)) {}

    void Judge(GameTransaction& transaction) override { result_ = judge_(transaction); }
    void Answer(const absl::Status& outcome) override {
      if (!outcome.ok()) result_ = outcome;
      done_(std::move(result_));
    }

   private:
    Judgement judge_;
    Callback<Result> done_;
    absl::StatusOr<Result> result_;
  };
  auto request = std::make_unique<Typed>(std::move(judge), std::move(done));
  request->kind = kind;
  request->priority = priority;
  return request;
}

template <typename Result, typename Judgement>
std::unique_ptr<Request> NewRead(Judgement judge, Callback<Result> done) {
  return NewRequest(Request::Kind::kRead, Priority::kRead, std::move(judge), std::move(done));
}

}  // namespace tictactoe::service
