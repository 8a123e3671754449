#include "service/housekeeping/bot_players.h"

#include "service/store/open_store.h"
#include "tests/service/sessions/fake_time.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""s;
using test::Eventually;
using test::Succeeds;

const Rules kAgainstBot{.rows = 5, .bots = {{O, BotLevel::kEasy}}};

// No bot moves until the test starts the players.
class BotsTurns : public testing::TestWithParam<std::string> {
 protected:
  void StartPlayers() { players_.emplace(referee_->sessions(), 1, nullptr); }
  GameStatus StatusOf(const std::string& id) { return referee_.View(id).value().summary.status; }
  // Reads the store itself, so that no call can be what moves the game on.
  bool IsStored(const std::string& id, size_t entries) {
    const auto game = Await<std::optional<StoredGame>>(*store_, &Store::Load, id, Priority::kCold,
                                                       std::stop_token());
    return game.value().value().log.entries.size() == entries;
  }

  FakeTime time_;
  test::TestDatabase database_{GetParam()};
  const std::shared_ptr<Store> store_ = OpenStore(database_.location(), time_.ForStore()).value();
  TestReferee referee_{store_, /*shared=*/false, time_.ForServer(), /*expire_after=*/20s};
  std::optional<BotPlayers> players_;
};

INSTANTIATE_TEST_SUITE_P(, BotsTurns, testing::ValuesIn(test::kAllStores), test::kNamedByParameter);

TEST_P(BotsTurns, ABotNeitherLosesOnTimeNorExpiresHoweverLongItWaits) {
  Rules rules = kAgainstBot;
  rules.clock = {.per_move = 2s, .total = 5s, .increment = 1s};
  ASSERT_THAT(referee_.Create("g", rules), Succeeds());
  EXPECT_EQ(referee_.Play("g", {{0, 0}, X}).value().turn_deadline, std::nullopt);
  ASSERT_THAT(referee_.Create("idle"), Succeeds());
  time_.Serve(60s, referee_);
  ASSERT_TRUE(Eventually([&] { return !referee_.View("idle").ok(); }));

  StartPlayers();
  ASSERT_TRUE(Eventually([&] { return IsStored("g", 2); }));
  EXPECT_EQ(StatusOf("g").turn_deadline, time_.now() + 2s);
  EXPECT_EQ(StatusOf("g").time_left, (std::array<Duration, 2>{6s, 5s}));
  time_.Serve(3s, referee_);
  ASSERT_TRUE(Eventually([&] { return IsStored("g", 3); }));
  EXPECT_EQ(StatusOf("g").winner, O);
}

TEST_P(BotsTurns, ThePersonWhoFollowsABotsOpeningIsTimed) {
  const Rules rules{.clock = {.per_move = 2s}, .opening = {{1, 1}}, .bots = {{X}}};
  ASSERT_THAT(referee_.Create("g", rules), Succeeds());
  time_.Serve(3s, referee_);
  ASSERT_TRUE(Eventually([&] { return IsStored("g", 1); }));
  EXPECT_EQ(StatusOf("g").winner, X);
}

TEST_P(BotsTurns, ATurnWhoseMoveFailsIsPlayedAgain) {
  ASSERT_THAT(referee_.Create("g", kAgainstBot), Succeeds());
  ASSERT_THAT(referee_.Play("g", {{0, 0}, X}), Succeeds());
  referee_.store().HoldCommits();
  StartPlayers();
  ASSERT_TRUE(Eventually([&] { return referee_.store().held() == 1; }));
  referee_.store().HoldCommits(false);
  referee_.store().Release(FaultyStore::Fate::kFails);
  EXPECT_TRUE(IsStored("g", 1));
  time_.Serve(2s, referee_);
  EXPECT_TRUE(Eventually([&] { return IsStored("g", 2); }));
}

TEST_P(BotsTurns, ATurnThatAnotherServerDroppedIsFound) {
  {
    TestReferee crashed(store_, /*shared=*/true, time_.ForServer());
    ASSERT_THAT(crashed.Create("opens", {.bots = {{X}}}), Succeeds());
    ASSERT_THAT(crashed.Create("replies", kAgainstBot), Succeeds());
    ASSERT_THAT(crashed.Play("replies", {{0, 0}, X}), Succeeds());
  }
  StartPlayers();
  time_.Serve(2s, referee_);
  EXPECT_TRUE(Eventually([&] { return IsStored("opens", 1) && IsStored("replies", 2); }));
}

TEST_P(BotsTurns, AMoveIsDroppedIfTheGameHasMovedOn) {
  ASSERT_THAT(referee_.Create("g", kAgainstBot), Succeeds());
  ASSERT_THAT(referee_.Play("g", {{0, 0}, X}), Succeeds());
  referee_.store().HoldCommits();
  StartPlayers();
  ASSERT_TRUE(Eventually([&] { return referee_.store().held() == 1; }));
  referee_.store().HoldCommits(false);
  {  // Another server makes it the bot's turn again, in another position, and stops.
    TestReferee other(store_, /*shared=*/true, time_.ForServer());
    ASSERT_THAT(other.TakeBack("g", 1), Succeeds());
    ASSERT_THAT(other.Play("g", {{4, 4}, X}), Succeeds());
  }
  referee_.store().Release(FaultyStore::Fate::kCommits);
  EXPECT_EQ(StatusOf("g").move_count, 3);
  time_.Serve(2s, referee_);
  EXPECT_TRUE(Eventually([&] { return IsStored("g", 4); }));
}

TEST_P(BotsTurns, AMoveIsNotPlayedInALaterGameThatHasTheId) {
  ASSERT_THAT(referee_.Create("g", {.bots = {{X}}}), Succeeds());
  referee_.store().HoldCommits();
  StartPlayers();
  ASSERT_TRUE(Eventually([&] { return referee_.store().held() == 1; }));
  referee_.store().HoldCommits(false);
  TestReferee other(store_, /*shared=*/true, time_.ForServer());
  ASSERT_THAT(other.Delete("g"), Succeeds());
  ASSERT_THAT(other.Create("g"), Succeeds());
  referee_.store().Release(FaultyStore::Fate::kCommits);
  EXPECT_EQ(StatusOf("g").move_count, 0);
}

TEST(BotTurns, QuickSearchesAndRepliesToPeopleHaveTheirOwnQueues) {
  const Bot easy{X, BotLevel::kEasy}, best{O, BotLevel::kBest};
  const auto queue = [](int side, std::vector<Bot> bots) {
    return BotTurns::QueueFor({.rows = side, .cols = side, .bots = bots}, bots[0]);
  };
  EXPECT_EQ(queue(15, {easy}), BotTurns::kQuickReply);
  EXPECT_EQ(queue(3, {best}), BotTurns::kQuickReply);
  EXPECT_EQ(queue(15, {best}), BotTurns::kLongReply);
  EXPECT_EQ(queue(1000, {easy}), BotTurns::kLongReply);
  EXPECT_EQ(queue(15, {easy, best}), BotTurns::kQuickSelfPlay);
  EXPECT_EQ(queue(15, {best, easy}), BotTurns::kLongSelfPlay);
}

TEST(BotTurns, GamesTakeTurnsAndNoneIsQueuedTwice) {
  constexpr BotTurns::Queue kQueue = BotTurns::kQuickSelfPlay;
  BotTurns turns;
  for (const char* id : {"a", "b", "a"}) turns.Add(id, kQueue);
  EXPECT_EQ(turns.Take(kQueue, {}).value().game_id, "a");
  turns.Add("a", kQueue);
  EXPECT_EQ(turns.size(), 2U);
  turns.Finish("a");
  for (const char* id : {"b", "a"}) {
    EXPECT_EQ(turns.Take(kQueue, {}).value().game_id, id);
    turns.Finish(id);
  }
  EXPECT_EQ(turns.size(), 0U);
}

}  // namespace
}  // namespace tictactoe::service
