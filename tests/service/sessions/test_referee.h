#pragma once

#include "service/base/callback.h"
#include "service/housekeeping/housekeeper.h"
#include "service/queries/queries.h"
#include "service/sessions/referee.h"
#include "tests/service/sessions/faulty_store.h"

namespace tictactoe::service {

inline constexpr Player X = Player::kOne;
inline constexpr Player O = Player::kTwo;

// A referee and its housekeeper on a FaultyStore, with methods that wait for their results.
class TestReferee {
 public:
  explicit TestReferee(std::shared_ptr<Store> real, bool shared = false,
                       SessionOptions options = {},
                       std::optional<Duration> expire_after = std::nullopt)
      : TestReferee(std::make_unique<FaultyStore>(std::move(real), shared), std::move(options),
                    expire_after) {}

  FaultyStore& store() { return store_; }
  Referee* operator->() { return &referee_; }

  // Returns true if it succeeded.
  bool Beat() { return Await<bool>(referee_.clock(), &ServiceClock::Beat).value(); }
  absl::StatusOr<GameSummary> Create(const std::string& id, const Rules& rules = {},
                                     const Labels& labels = {},
                                     const std::vector<std::string>& players = {}) {
    return Await<GameSummary>(referee_, &Referee::Create,
                              GameRecord{id, Resolve(rules).value(), labels, {.names = players}},
                              nullptr);
  }
  Pending<GameStatus> StartMove(const std::string& id, Move move, int number = 0) {
    Pending<GameStatus> pending;
    referee_.PlayMove({id, move, number}, nullptr, pending.callback());
    return pending;
  }
  absl::StatusOr<GameStatus> Play(const std::string& id, Move move, int number = 0) {
    return StartMove(id, move, number).Wait();
  }
  absl::StatusOr<GameStatus> TakeBack(const std::string& id, int count, int number = 0) {
    return Await<GameStatus>(referee_, &Referee::TakeBack, GameRef{id}, count, number);
  }
  absl::StatusOr<GameStatus> End(const std::string& id, const Ending& ending) {
    return Await<GameStatus>(referee_, &Referee::End, GameRef{id}, ending);
  }
  absl::StatusOr<GameStatus> MakeOffer(const std::string& id, Offer offer) {
    return Await<GameStatus>(referee_, &Referee::MakeOffer, GameRef{id}, offer);
  }
  absl::StatusOr<GameStatus> AnswerOffer(const std::string& id, Offer offer, bool accept) {
    return Await<GameStatus>(referee_, &Referee::AnswerOffer, GameRef{id}, offer, accept);
  }
  absl::Status Delete(const std::string& id) {
    std::promise<absl::Status> outcome;
    std::future<absl::Status> future = outcome.get_future();
    referee_.Delete({id}, [outcome = std::move(outcome)](absl::Status status) mutable {
      outcome.set_value(std::move(status));
    });
    return future.get();
  }
  absl::StatusOr<GamePage> List(const ListQuery& query) {
    return ReadGamePage(referee_.sessions(), query);
  }
  absl::StatusOr<GameView> View(const std::string& id) {
    return Await<GameView>(referee_, &Referee::View, GameRef{id});
  }
  // Counts the watch's wake-ups in wakes().
  absl::StatusOr<std::unique_ptr<Watch>> StartWatch(const std::string& id, int after_move = 0) {
    return Await<std::unique_ptr<Watch>>(
        referee_, &Referee::StartWatch, GameRef{id}, after_move,
        [this]() -> StatusCallback { return [this](auto) { ++wakes_; }; });
  }
  int wakes() const { return wakes_; }

 private:
  TestReferee(std::unique_ptr<FaultyStore> store, SessionOptions options,
              std::optional<Duration> expire_after)
      : store_(*store),
        referee_(std::move(store), std::move(options)),
        housekeeper_(referee_.sessions(), expire_after) {}

  std::atomic<int> wakes_ = 0;
  FaultyStore& store_;
  Referee referee_;
  Housekeeper housekeeper_;
};

}  // namespace tictactoe::service
