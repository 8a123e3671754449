#pragma once

#include <memory>
#include <string>
#include <vector>

#include "service/bot/review.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {

struct MoveToPlay {
  absl::string_view game_id;
  Move move;
  int number = 0;  // As in Game::Play.
};

using MoveResults = std::vector<absl::StatusOr<GameStatus>>;
using MoveResultsCallback = absl::AnyInvocable<void(MoveResults)>;

// Everything that a caller can do with one game. Thread-safe, and no method waits for I/O.
//
// Every answer, a refusal too, rests only on what the store has committed, and reflects every
// call that completed before it, on any replica. A move is timed as it is called, and the
// moves of one game take effect in that order. Arguments other than access checks are needed only
// until the method returns. No call may act as a bot.
class Referee {
 public:
  explicit Referee(std::unique_ptr<Store> store, SessionOptions options = {});
  // Completes the calls in flight, whose last steps need the sessions. No Watch may be left.
  ~Referee() { store_.reset(); }

  // Sets the create_time. If the id exists, gives that game when it was created alike, and
  // GAME_ID_TAKEN when not. Token hashes are salted, so comparing those is up to the check.
  void Create(GameRecord record, const AccessCheck* access_check, Callback<GameSummary> done);

  void PlayMove(const MoveToPlay& command, const AccessCheck* access_check,
                Callback<GameStatus> done);
  // Gives a result for each command. Those of one game stay in order, and share a commit.
  void PlayBatch(absl::Span<const MoveToPlay> commands, const AccessCheck* access_check,
                 MoveResultsCallback done);
  // As in Game.
  void TakeBack(GameRef game, int count, int number, Callback<GameStatus> done);
  void End(GameRef game, Ending ending, Callback<GameStatus> done);
  // As in Offers. A bot accepts a take-back only in a game with no players, which can't count.
  void MakeOffer(GameRef game, Offer offer, Callback<GameStatus> done);
  void AnswerOffer(GameRef game, Offer offer, bool accept, Callback<GameStatus> done);
  // Deletes a damaged game too.
  void Delete(GameRef game, StatusCallback done);

  // Null if the game isn't in memory; it may still be in the store. A record may be out of date.
  std::shared_ptr<const GameRecord> CachedRecord(absl::string_view id);
  // As in Game::TurnOf.
  void ViewTurn(GameRef game, Player player, Callback<Turn> done);
  // As in Review::Of.
  void PrepareReview(GameRef game, Callback<Review> done);
  void View(GameRef game, Callback<GameView> done);
  void ListMoves(GameRef game, int after_move, int limit, Callback<MovePage> done);
  // See Watch for `await`.
  void StartWatch(GameRef game, int after_move, AwaitNews await,
                  Callback<std::unique_ptr<Watch>> done);

  size_t games_in_memory() const { return store_->games_in_memory().value_or(sessions_.size()); }
  ServiceClock& clock() { return sessions_.clock; }
  // For the layers above, which search the store and visit the games that they find.
  Store& store() const { return *store_; }
  SessionTable& sessions() { return sessions_; }

 private:
  std::unique_ptr<Store> store_;
  SessionTable sessions_;
};

}  // namespace tictactoe::service
