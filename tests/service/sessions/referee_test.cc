#include <thread>

#include "service/store/open_store.h"
#include "tests/service/sessions/fake_time.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using test::IsRefused;
using test::Succeeds;
using testing::ElementsAre;
using Fate = FaultyStore::Fate;

class RefereeTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_THAT(referee_.Create("g"), Succeeds()); }

  std::shared_ptr<Store> real_ = NewMemoryStore();
  TestReferee referee_{real_};
};

TEST_F(RefereeTest, NothingThatRestsOnAPendingMoveIsAnsweredOrStreamed) {
  const std::unique_ptr<Watch> watch = *referee_.StartWatch("g");
  ASSERT_TRUE(watch->Next()->has_value());
  referee_.store().HoldCommits();
  Pending<GameStatus> move = referee_.StartMove("g", {{0, 0}, X}, 1);
  Pending<GameStatus> retry = referee_.StartMove("g", {{0, 0}, X}, 1);
  Pending<GameStatus> refused = referee_.StartMove("g", {{0, 0}, O});
  Pending<GameView> view;
  referee_->View({"g"}, view.callback());
  EXPECT_FALSE(move.ready() || retry.ready() || refused.ready() || view.ready());
  EXPECT_FALSE(watch->Next()->has_value());
  EXPECT_EQ(referee_.wakes(), 0);

  referee_.store().Release(Fate::kCommits);
  EXPECT_EQ(move.Wait().value(), retry.Wait().value());
  EXPECT_THAT(refused.Wait(), IsRefused("CELL_OCCUPIED"));
  EXPECT_THAT(view.Wait()->DrawBoard().value().rows, ElementsAre("X..", "...", "..."));
  EXPECT_EQ(referee_.wakes(), 1);
  EXPECT_EQ(watch->Next()->value().moves.size(), 1U);
}

TEST_F(RefereeTest, MovesThatArriveDuringACommitShareTheNext) {
  referee_.store().HoldCommits();
  Pending<GameStatus> first = referee_.StartMove("g", {{0, 0}, X});
  Pending<GameStatus> second = referee_.StartMove("g", {{0, 1}, O});
  Pending<GameStatus> third = referee_.StartMove("g", {{0, 2}, X});
  ASSERT_EQ(referee_.store().held(), 1U);
  referee_.store().Release(Fate::kCommits);
  referee_.store().Release(Fate::kCommits);
  EXPECT_EQ(referee_.store().held(), 0U);
  EXPECT_EQ(second.Wait()->move_count, 2);
  EXPECT_EQ(third.Wait()->move_count, 3);
}

TEST_F(RefereeTest, AFailedCommitLeavesNoTrace) {
  referee_.store().HoldCommits();
  Pending<GameStatus> move = referee_.StartMove("g", {{0, 0}, X}, 1);
  referee_.store().HoldCommits(false);
  referee_.store().Release(Fate::kFails);
  EXPECT_THAT(move.Wait(), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(referee_.View("g")->DrawBoard().value().rows, ElementsAre("...", "...", "..."));
  EXPECT_THAT(referee_.Play("g", {{0, 0}, O}, 1), Succeeds());
}

TEST_F(RefereeTest, ACommitThatOnlySeemedToFailIsFoundAndNotAppliedTwice) {
  referee_.store().HoldCommits();
  Pending<GameStatus> move = referee_.StartMove("g", {{0, 0}, X}, 1);
  referee_.store().HoldCommits(false);
  referee_.store().Release(Fate::kCommitsButReportsFailure);
  EXPECT_THAT(move.Wait(), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(referee_.View("g")->DrawBoard().value().rows, ElementsAre("X..", "...", "..."));
  EXPECT_EQ(referee_.Play("g", {{0, 0}, X}, 1)->move_count, 1);
}

TEST_F(RefereeTest, AStaleCopyNeitherRefusesNorAnswersReads) {
  TestReferee one(real_, /*shared=*/true);
  TestReferee two(real_, /*shared=*/true);
  ASSERT_THAT(one.Play("g", {{0, 0}, X}), Succeeds());
  ASSERT_THAT(two.Play("g", {{0, 1}, O}), Succeeds());
  EXPECT_THAT(one.Play("g", {{0, 2}, X}), Succeeds());
  EXPECT_THAT(two.View("g")->DrawBoard().value().rows, ElementsAre("XOX", "...", "..."));
}

TEST_F(RefereeTest, TheLoserOfARaceIsJudgedAgain) {
  TestReferee one(real_, /*shared=*/true);
  TestReferee two(real_, /*shared=*/true);
  one.store().HoldCommits();
  Pending<GameStatus> loser = one.StartMove("g", {{0, 0}, X});
  ASSERT_THAT(two.Play("g", {{0, 0}, O}), Succeeds());
  one.store().Release(Fate::kCommits);
  EXPECT_THAT(loser.Wait(), IsRefused("CELL_OCCUPIED: (0, 0) is taken by player 2"));
}

TEST_F(RefereeTest, ALogThatBreaksTheRulesIsReportedNotPlayed) {
  const GameKey key = Await<std::optional<StoredGame>>(*real_, &Store::Load, "g", Priority::kCold,
                                                       std::stop_token())
                          ->value()
                          .key;
  const Entry corner{Time(), X, 0, 0};
  ASSERT_TRUE(
      *Await<bool>(*real_, &Store::Commit, Change{key, 0, {corner, corner}}, Priority::kMove));
  TestReferee restarted(real_);
  EXPECT_THAT(
      restarted.View("g"),
      IsRefused("STORE_UNAVAILABLE: game g is damaged in the store: entry 2 breaks its rules"));
  EXPECT_THAT(restarted.Delete("g"), Succeeds());
  EXPECT_THAT(restarted.View("g"), IsRefused("GAME_NOT_FOUND"));
}

TEST_F(RefereeTest, ALargeBoardIsDrawnLaterAsItWas) {
  ASSERT_THAT(referee_.Create("large", {.rows = 200}), Succeeds());
  ASSERT_THAT(referee_.Play("large", {{0, 0}, X}), Succeeds());
  const GameView view = referee_.View("large").value();
  ASSERT_THAT(referee_.Play("large", {{0, 1}, O}), Succeeds());
  EXPECT_THAT(view.DrawBoard().value().rows[0], testing::StartsWith("X.."));
  ASSERT_THAT(referee_.Delete("large"), Succeeds());
  ASSERT_THAT(referee_.Create("large", {.rows = 200}), Succeeds());
  EXPECT_THAT(view.DrawBoard(), IsRefused("GAME_NOT_FOUND"));
}

TEST_F(RefereeTest, AGameThatIsFoundDamagedAsItIsDeletedLeavesTheCacheToo) {
  referee_.store().HoldCommits();
  absl::Status deleted = absl::UnknownError("no answer");
  referee_->Delete({"g"}, [&](const absl::Status& status) { deleted = status; });
  Pending<GameView> view;
  referee_->View({"g"}, view.callback());
  referee_.store().Release(Fate::kFindsDamage);
  EXPECT_THAT(deleted, Succeeds());
  EXPECT_THAT(view.Wait(), IsRefused("GAME_NOT_FOUND"));
}

TEST_F(RefereeTest, ABatchGivesWayToSingleMovesUnlessAClockIsRunning) {
  ASSERT_THAT(referee_.Create("timed", {.clock = {.per_move = std::chrono::hours(1)}}), Succeeds());
  const auto priority_in_batch = [&](absl::string_view id) {
    referee_->PlayBatch(std::vector(17, MoveToPlay{id, {{0, 0}, X}, 1}), nullptr, [](auto) {});
    return referee_.store().last_commit_priority();
  };
  EXPECT_EQ(priority_in_batch("g"), Priority::kSlowMove);
  EXPECT_EQ(priority_in_batch("timed"), Priority::kMove);
}

TEST_F(RefereeTest, EvictsIdleGamesButNotWatchedOnes) {
  TestReferee small(real_, /*shared=*/false, {.max_games = 2});
  const std::unique_ptr<Watch> watch = *small.StartWatch("g");
  ASSERT_TRUE(watch->Next()->has_value());
  for (int round = 0; round < 2; ++round) {
    for (const std::string id : {"a", "b", "c", "d"}) {
      ASSERT_THAT(small.Create(id), Succeeds());
      EXPECT_EQ(small.Play(id, {{round, 0}, round == 0 ? X : O})->move_count, round + 1);
      EXPECT_LE(small->games_in_memory(), 2U);
    }
  }
  ASSERT_THAT(small.Play("g", {{0, 0}, X}), Succeeds());
  EXPECT_EQ(watch->Next()->value().moves.size(), 1U);
}

TEST_F(RefereeTest, TheCacheIsBoundedInBytesAndListingsAddNothingToIt) {
  for (int i = 0; i < 50; ++i)
    ASSERT_THAT(referee_.Create(std::to_string(i), {.rows = 1000}), Succeeds());
  TestReferee small(real_, /*shared=*/false, {.max_bytes = 170'000});
  EXPECT_EQ(small.List({.limit = 100})->games.size(), 51U);
  EXPECT_EQ(small->games_in_memory(), 0U);
  for (int i = 0; i < 50; ++i) ASSERT_THAT(small.Play(std::to_string(i), {{0, 0}, X}), Succeeds());
  // Each holds about 17 KB.
  EXPECT_THAT(small->games_in_memory(), testing::AllOf(testing::Ge(8U), testing::Le(10U)));
}

TEST(RefereeOnMemory, KeepsNoSecondCopyOfShortGamesAndStillCountsThem) {
  Referee referee(NewMemoryStore(), {});
  const auto play = [&](const std::string& id, int number) {
    const MoveToPlay command{id, {{number, 0}, number % 2 == 1 ? X : O}, number};
    return Await<GameStatus>(referee, &Referee::PlayMove, command, nullptr).value().move_count;
  };
  const auto create = [&](const std::string& id, int moves) {
    const GameRecord record{id, *Resolve({.rows = 20})};
    Await<GameSummary>(referee, &Referee::Create, record, nullptr).value();
    for (int number = 1; number <= moves; ++number) play(id, number);
  };
  create("short", 16);
  create("long", 17);
  create("watched", 0);
  const auto watch =
      Await<std::unique_ptr<Watch>>(referee, &Referee::StartWatch, GameRef{"watched"}, 0, nullptr);
  for (int i = 0; i < 10'000; ++i) create(std::to_string(i), 0);

  EXPECT_EQ(referee.CachedRecord("short"), nullptr);
  EXPECT_NE(referee.CachedRecord("long"), nullptr);
  EXPECT_NE(referee.CachedRecord("watched"), nullptr);
  EXPECT_EQ(referee.games_in_memory(), 10'003U);
  EXPECT_EQ(play("short", 16), 16);
  EXPECT_EQ(play("short", 17), 17);
}

TEST_F(RefereeTest, AMoveWaitsForNoRead) {
  TestReferee replica(real_, /*shared=*/true);
  // The first time the reads wait for a load, and the second time for a refresh.
  for (const Move move : {Move{{0, 0}, X}, Move{{1, 1}, O}}) {
    replica.store().HoldReads();
    std::vector<Pending<GameView>> views(200);
    for (auto& view : views) replica->View({"g"}, view.callback());
    Pending<GameStatus> played = replica.StartMove("g", move);
    EXPECT_TRUE(played.ready());
    EXPECT_FALSE(views.back().ready());
    replica.store().ReleaseReads();
    const GameStatus status = played.Wait().value();
    for (auto& view : views) EXPECT_EQ(view.Wait()->summary.status, status);
  }
}

TEST_F(RefereeTest, AReadIsDroppedOnceNobodyWaitsForItAndAnEndingNever) {
  TestReferee replica(real_, /*shared=*/true);
  std::stop_source caller;
  const GameRef game{.id = "g", .caller_gone = caller.get_token()};
  caller.request_stop();
  replica.store().HoldReads();
  Pending<GameView> alone, in_company, waited_for;
  replica->View(game, alone.callback());
  ASSERT_TRUE(alone.ready());
  EXPECT_EQ(alone.Wait().status(), absl::CancelledError());

  // The last two wait behind the first, and then share a round.
  replica->View({"g"}, [](auto) {});
  replica->View(game, in_company.callback());
  replica->View({"g"}, waited_for.callback());
  replica.store().ReleaseReads();
  EXPECT_THAT(waited_for.Wait(), Succeeds());
  Pending<GameStatus> ended;
  replica->End(game, {.loser = X}, ended.callback());
  EXPECT_THAT(ended.Wait(), Succeeds());
}

TEST_F(RefereeTest, ADroppedReadCostsAWatcherNoNews) {
  TestReferee replica(real_, /*shared=*/true);
  const std::unique_ptr<Watch> watch = *replica.StartWatch("g");
  ASSERT_TRUE(watch->Next()->has_value());
  std::stop_source caller;
  // Answering one read keeps the session busy while the rest happens.
  Pending<GameView> busy;
  replica->View({"g"}, [&, done = busy.callback()](auto view) mutable {
    replica->View({.id = "g", .caller_gone = caller.get_token()}, [](auto) {});
    referee_.StartMove("g", {{0, 0}, X});
    replica->sessions().Recheck("g");
    caller.request_stop();
    done(std::move(view));
  });
  ASSERT_THAT(busy.Wait(), Succeeds());
  EXPECT_TRUE(watch->Next()->has_value());
}

TEST_F(RefereeTest, AMoveIsTimedAsItIsMadeAndNoTimeoutOvertakesIt) {
  using std::chrono_literals::operator""s;
  FakeTime time;
  const Time start = time.now();
  // On a store of its own, since the fixture's referee has the real time and would end the game.
  TestReferee referee(NewMemoryStore(time.ForStore()), /*shared=*/false, time.ForServer());
  referee.store().HideDueGames();
  ASSERT_THAT(referee.Create("timed", {.clock = {.per_move = 10s}}), Succeeds());
  referee.store().HoldCommits();
  Pending<GameStatus> first = referee.StartMove("timed", {{0, 0}, X});
  referee.store().HoldCommits(false);
  time.Serve(9s, referee);
  // Enough refused moves that the one in time is left to a later round than the read could be.
  for (int i = 0; i < 100; ++i) referee.StartMove("timed", {{0, 0}, O});
  Pending<GameStatus> in_time = referee.StartMove("timed", {{1, 1}, O});
  time.Serve(6s, referee);
  Pending<GameView> late_read;
  referee->View({"timed"}, late_read.callback());
  referee.store().Release(Fate::kCommits);
  EXPECT_EQ(in_time.Wait().value().turn_deadline, start + 19s);
  EXPECT_FALSE(late_read.Wait()->summary.status.over());
}

TEST_F(RefereeTest, AWatcherLearnsOfAMoveWhoseHintWasLost) {
  TestReferee other(real_, /*shared=*/true);
  const std::unique_ptr<Watch> watch = *other.StartWatch("g");
  ASSERT_TRUE(watch->Next()->has_value());
  ASSERT_THAT(referee_.Play("g", {{0, 0}, X}), Succeeds());
  EXPECT_TRUE(test::Eventually([&] { return watch->Next()->has_value(); }));
}

TEST_F(RefereeTest, ThreadsThatRaceForEveryCellTakeEachOnce) {
  constexpr int kSide = 20;
  std::atomic<int> accepted = 0;
  std::vector<std::jthread> threads;
  for (int seed = 0; seed < 4; ++seed) {
    threads.emplace_back([&, seed] {
      EXPECT_THAT(referee_.Create("race", {kSide, kSide, kSide, false, TurnOrder::kFree}),
                  Succeeds());
      const std::unique_ptr<Watch> watch = *referee_.StartWatch("race");
      for (int i = 0; i < kSide * kSide; ++i) {
        const int cell = (i + seed * 3) % (kSide * kSide);
        // Stripes two wide that shift each row, so that nobody makes a line.
        const Player player = (cell / kSide + cell % kSide / 2) % 2 == 0 ? X : O;
        accepted += referee_.Play("race", {{cell / kSide, cell % kSide}, player}).ok();
        EXPECT_THAT(referee_.View("absent"), IsRefused("GAME_NOT_FOUND"));
        EXPECT_THAT(watch->Next(), Succeeds());
      }
    });
  }
  threads.clear();
  EXPECT_EQ(accepted, kSide * kSide);
  EXPECT_EQ(referee_.View("race")->summary.status.state(), GameState::kDrawn);
}

TEST(RefereeOnSqlite, EndlessReadsOfOneGameHoldUpNoOtherGamesMove) {
  const test::TestDatabase database("sqlite");
  std::atomic<bool> reading = true;
  std::function<void()> read_again;
  std::promise<void> stopped;
  TestReferee referee(OpenStore(database.location()).value());
  ASSERT_THAT(referee.Create("read"), Succeeds());
  ASSERT_THAT(referee.Create("other"), Succeeds());
  read_again = [&] {
    referee->View({"read"}, [&](auto) { reading ? read_again() : stopped.set_value(); });
  };
  // The reads start on the thread that answers commits.
  referee->PlayMove({"read", {{0, 0}, X}}, nullptr, [&](auto) { read_again(); });
  Pending<GameStatus> move = referee.StartMove("other", {{0, 0}, X});
  EXPECT_TRUE(test::Eventually([&] { return move.ready(); }));
  reading = false;
  stopped.get_future().wait();
}

}  // namespace
}  // namespace tictactoe::service
