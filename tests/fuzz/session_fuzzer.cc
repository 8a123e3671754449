// Sends a sequence of requests to two replicas on one store, fails some of their commits, and
// holds every answer against a lone Game that has no cache, store or rival.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>
#include <map>

#include "service/store/open_store.h"
#include "tests/service/sessions/fake_time.h"

namespace tictactoe::service {
namespace {

void Require(bool condition) {
  if (!condition) std::abort();
}

class Scenario {
 public:
  explicit Scenario(FuzzedDataProvider& input) : input_(input) {
    // A sweep's commit could otherwise be the one that a step holds back.
    for (TestReferee& replica : replicas_) replica.store().HideDueGames();
  }

  void Step() {
    TestReferee& replica = replicas_[Pick(0, 1)];
    const std::string id = std::to_string(Pick(0, 2));
    const auto found = model_.find(id);
    if (found == model_.end()) return Create(replica, id);
    time_.Serve(std::chrono::seconds(Pick(0, 2)), replica);
    Game& game = found->second;
    const int before = game.length();
    game.EnforceDeadline(now());
    const Player player = Pick(0, 1) == 0 ? X : O;
    const int action = Pick(0, 15);
    if (action == 0) {
      Require(replica.Delete(id).ok());
      model_.erase(found);
    } else if (action == 1) {
      Ending ending{input_.PickValueInArray({EndReason::kResignation, EndReason::kForfeit,
                                             EndReason::kAgreedDraw, EndReason::kAborted})};
      if (ending.reason == EndReason::kResignation || ending.reason == EndReason::kForfeit)
        ending.loser = player;
      Require(replica.End(id, ending) == game.End(ending, now()));
    } else if (action == 2) {
      const GameView view = replica.View(id).value();
      Require(view.DrawBoard().value().rows == game.BoardRows() &&
              view.summary.status == game.status());
    } else if (action == 3) {
      const int after = Pick(0, game.status().move_count);
      const MovePage page = replica.StartWatch(id, after).value()->Next()->value();
      Require(page.moves == game.moves().subspan(after) && page.status == game.status());
    } else {
      Play(replica, id, player, game, before);
    }
  }

 private:
  int Pick(int lowest, int highest) { return input_.ConsumeIntegralInRange(lowest, highest); }

  Moment now() const { return {.time = time_.now()}; }

  bool Flip() { return Pick(0, 1) == 1; }

  void Create(TestReferee& replica, const std::string& id) {
    Require(absl::IsNotFound(replica.View(id).status()));
    Rules asked{Pick(0, 6),
                Pick(0, 6),
                Pick(0, 5),
                Flip(),
                static_cast<TurnOrder>(Pick(0, 4)),
                {.total = std::chrono::seconds(9 * Pick(0, 1))},
                Flip(),
                Flip(),
                Flip()};
    while (Flip() && Flip()) asked.opening.push_back({Pick(0, 5), Pick(0, 5)});
    const absl::StatusOr<Rules> rules = Resolve(asked);
    if (!rules.ok()) return;
    Require(replica.Create(id, *rules).ok());
    model_.try_emplace(id, *rules, now());
  }

  void Play(TestReferee& replica, const std::string& id, Player player, Game& game, int before) {
    const bool drop = Flip();
    const Move move{{drop ? 0 : Pick(-1, 5), Pick(-1, 5)}, player, drop};
    const int take_backs = std::max(Pick(-9, 3), 0);  // If there are none, it plays the move.
    const int number = Pick(0, 1) * Pick(0, game.length() + 2);
    const absl::StatusOr<GameStatus> expected =
        take_backs > 0 ? game.TakeBack(take_backs, number, now()) : game.Play(move, number, now());
    const auto fate = static_cast<FaultyStore::Fate>(Pick(0, 2));
    replica.store().HoldCommits(Pick(0, 3) == 0);
    Pending<GameStatus> pending;
    if (take_backs > 0) {
      replica->TakeBack({id}, take_backs, number, pending.callback());
    } else {
      replica->PlayMove({id, move, number}, nullptr, pending.callback());
    }
    replica.store().HoldCommits(false);
    const bool held = replica.store().held() > 0;
    if (held) replica.store().Release(fate);
    const absl::StatusOr<GameStatus> answer = pending.Wait();
    if (!held || fate == FaultyStore::Fate::kCommits) return Require(answer == expected);

    // The outcome is unknown, but the store has all of it or none.
    Require(absl::IsUnavailable(answer.status()));
    const auto stored = Await<std::optional<StoredGame>>(*store_, &Store::Load, id, Priority::kCold,
                                                         std::stop_token());
    const int opening = game.rules().opening_length();
    if (opening + std::ssize(stored->value().log.entries) == before) game.Truncate(before);
    Require(stored->value().log.entries == game.log().subspan(opening));
  }

  FuzzedDataProvider& input_;
  FakeTime time_;
  std::map<std::string, Game> model_;
  const SessionOptions options_{.max_games = 2, .clocks = time_.ForServer().clocks};
  const std::shared_ptr<Store> store_ = NewMemoryStore(time_.ForStore());
  TestReferee replicas_[2] = {TestReferee(store_, true, options_),
                              TestReferee(store_, true, options_)};
};

}  // namespace
}  // namespace tictactoe::service

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  tictactoe::service::Scenario scenario(input);
  while (input.remaining_bytes() > 0) scenario.Step();
  return 0;
}
