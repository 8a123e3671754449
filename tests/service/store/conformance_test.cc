// What every Store must do. A new store joins by being added to kAllStores.

#include <gmock/gmock.h>

#include "tests/service/store/test_store.h"
#include "tests/support/eventually.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""s;
using std::string_literals::operator""s;
using enum DueQuery::Index;
using testing::ElementsAre;
using testing::IsEmpty;

class StoreConformance : public testing::TestWithParam<std::string> {
 protected:
  test::TestDatabase database_{GetParam()};
  TestStore store_{database_.location()};
};

INSTANTIATE_TEST_SUITE_P(, StoreConformance, testing::ValuesIn(test::kAllStores),
                         test::kNamedByParameter);

TEST_P(StoreConformance, GivesBackExactlyWhatWasStored) {
  const GameRecord record{
      "A-z_9",
      {.rows = 1000,
       .cols = 7,
       .win_length = 900,
       .exact_length = true,
       .turn_order = TurnOrder::kPlayerTwoFirst,
       .clock = {1s, std::chrono::days(365), 3s, 4s},
       .bots = {{Player::kOne, BotLevel::kRandom}, {Player::kTwo, BotLevel::kEasy, INT64_MIN}}},
      {{"$1", ""}, {"a\0b"s, "\0\0010\n"s}, {"x'); DROP TABLE tictactoe_games; --", "\\ {\"é😀"}},
      {{"first hash", ""}, {"o'x\0"s, "Zoë"}, "third hash"},
      At(1'800'000'000) + Duration(1)};
  const Entries log{MoveAt(999, 0, 1'800'000'001),
                    EndingAt(1'800'000'002, EndReason::kIllegalMove, Player::kTwo)};
  const GameResult result{{.winner = Player::kOne,
                           .end_reason = EndReason::kIllegalMove,
                           .move_count = 1'000'000,
                           .winning_line = Line{{0, 1}, {2, 3}},
                           .time_left = {{1s, 2s}},
                           .last_cell = Cell{4, 5},
                           .taken_back = 6,
                           .note = "it's \0"s,
                           .end_time = At(1'800'000'002)},
                          Move{{0, INT32_MIN}, Player::kTwo, /*drop=*/true}};
  EXPECT_EQ(store_.Load(record.id), std::nullopt);
  const GameKey key = store_.Create(record).key;
  ASSERT_TRUE(
      store_.Commit({key, 0, log, {GameState::kWon}, false, std::make_shared<GameResult>(result)}));

  const StoredGame loaded = store_.Load(record.id).value();
  EXPECT_EQ(loaded.key, key);
  EXPECT_EQ(*loaded.record, record);
  EXPECT_EQ(loaded.log.entries, log);
  EXPECT_FALSE(loaded.log.more);
  EXPECT_EQ(*loaded.log.result, result);
  EXPECT_EQ(*store_.ReadGame(key)->record, record);
  EXPECT_EQ(*store_.ReadGame(key)->log.result, result);
  EXPECT_EQ(store_.LookUpSeats(record.id), record.seats);
  EXPECT_EQ(store_.LookUpSeats("absent"), Seats());
  EXPECT_EQ(store_.Load("a-z_9"), std::nullopt);
  EXPECT_THAT(store_.ListAll({.labels = record.labels}), ElementsAre(record.id));
  EXPECT_THAT(store_.ListAll({.player = record.seats.names[0]}), ElementsAre(record.id));
}

TEST_P(StoreConformance, CreatingATakenIdLeavesTheGameThatHasIt) {
  const GameKey key = store_.Create(RecordOf("g", {{"first", ""}})).key;
  ASSERT_TRUE(store_.Commit({key, 0, {MoveAt(0, 0)}}));
  EXPECT_EQ(store_.TryCreate(RecordOf("g", {{"second", ""}})), std::nullopt);
  const StoredGame existing = store_.Load("g").value();
  EXPECT_EQ(existing.key, key);
  EXPECT_EQ(existing.record->labels, (Labels{{"first", ""}}));
  EXPECT_EQ(existing.log.entries, Entries{MoveAt(0, 0)});
}

TEST_P(StoreConformance, AChangeHoldsOnlyAtTheJudgedLength) {
  const GameKey key = store_.Create(RecordOf("g")).key;
  EXPECT_FALSE(store_.Commit({key, 1, {MoveAt(2, 2)}}));
  EXPECT_TRUE(store_.Commit({key, 0, {MoveAt(0, 0), MoveAt(0, 1)}}));
  EXPECT_FALSE(store_.Commit({key, 1, {MoveAt(1, 0), MoveAt(1, 1), MoveAt(1, 2)}}));
  EXPECT_FALSE(store_.Commit({.key = key, .judged_length = 1, .erases = true}));
  EXPECT_EQ(store_.ReadAfter(key, 1), Entries{MoveAt(0, 1)});
  EXPECT_EQ(store_.ReadAfter(key, 2), Entries());
  EXPECT_EQ(store_.ReadAfter(key, 3), std::nullopt);
}

TEST_P(StoreConformance, AChangeOrACreateThatLosesLeavesNoTrace) {
  const StoredGame game = store_.Create(RecordOf("g", {{"a", "b"}}));
  ASSERT_TRUE(store_.Commit({game.key, 0, {MoveAt(0, 0)}}));
  const FeedSequence sequence = store_.ReadGame(game.key)->sequence;

  const Entry foul = EndingAt(0, EndReason::kIllegalMove, Player::kTwo);
  const auto result = std::make_shared<GameResult>(
      GameResult{{.winner = Player::kOne, .end_reason = foul.end_reason, .note = "a note"},
                 Move{{9, 9}, Player::kTwo}});
  EXPECT_FALSE(store_.Commit({game.key, 0, {foul}, {GameState::kWon}, false, result}));
  EXPECT_FALSE(store_.Commit({.key = game.key, .judged_length = 300, .erases = true}));
  GameRecord rival = RecordOf("g", {{"c", "d"}});
  rival.rules.opening = {{1, 1}, {2, 2}};
  EXPECT_EQ(store_.TryCreate(rival), std::nullopt);
  EXPECT_EQ(*store_.Load("g")->record, *game.record);
  EXPECT_EQ(store_.ReadGame(game.key)->sequence, sequence);
  EXPECT_EQ(store_.ReadGame(game.key)->log.result, nullptr);

  const Entry resignation = EndingAt(0, EndReason::kResignation, Player::kOne);
  ASSERT_TRUE(store_.Commit({game.key, 1, {resignation}}));
  EXPECT_EQ(store_.Load("g")->log.entries, (Entries{MoveAt(0, 0), resignation}));
}

TEST_P(StoreConformance, OfRacingChangesOneHoldsAndOtherGamesAreUnharmed) {
  const GameKey contested = store_.Create(RecordOf("contested")).key;
  std::vector<GameKey> others;
  for (int i = 0; i < 20; ++i) others.push_back(store_.Create(RecordOf(std::to_string(i))).key);
  std::vector<Pending<bool>> racing(20);
  std::vector<Pending<bool>> bystanders(20);
  for (int16_t i = 0; i < 20; ++i) {
    store_->Commit({contested, 0, {MoveAt(i, 0), MoveAt(i, 1)}}, Priority::kMove,
                   racing[i].callback());
    store_->Commit({others[i], 0, {MoveAt(0, 0)}}, Priority::kMove, bystanders[i].callback());
  }
  std::vector<Entry> winners;
  for (int16_t i = 0; i < 20; ++i) {
    if (racing[i].Wait().value()) winners.insert(winners.end(), {MoveAt(i, 0), MoveAt(i, 1)});
    EXPECT_TRUE(bystanders[i].Wait().value());
  }
  EXPECT_EQ(winners.size(), 2U);
  EXPECT_EQ(store_.Load("contested")->log.entries, winners);
}

TEST_P(StoreConformance, ErasingFreesTheIdButNeverTheKey) {
  const GameKey key = store_.Create(RecordOf("g", {{"a", "b"}})).key;
  ASSERT_TRUE(store_.Commit({key, 0, {MoveAt(0, 0)}}));
  ASSERT_TRUE(store_.Commit({.key = key, .judged_length = 1, .erases = true}));
  EXPECT_EQ(store_.Load("g"), std::nullopt);
  EXPECT_THAT(store_.ListAll({.labels = {{"a", "b"}}}), IsEmpty());
  EXPECT_THAT(store_.FindDue({kActivity, At(999)}), IsEmpty());
  EXPECT_EQ(store_.ReadGame(key), std::nullopt);

  EXPECT_GT(store_.Create(RecordOf("g")).key, key);
  EXPECT_FALSE(store_.Commit({key, 0, {MoveAt(0, 0)}}));
  EXPECT_EQ(store_.ReadAfter(key, 0), std::nullopt);
  EXPECT_EQ(store_.Load("g")->log.entries, Entries());
}

TEST_P(StoreConformance, ErasingAGameLeavesOthersTheirRules) {
  const GameKey first = store_.Create(RecordOf("first")).key;
  store_.Create(RecordOf("second"));
  ASSERT_TRUE(store_.Commit({.key = first, .erases = true}));
  const GameRecord timed = RecordOf("timed", {}, {.per_move = std::chrono::seconds(5)});
  store_.Create(timed);
  EXPECT_EQ(*store_.Load("second")->record, RecordOf("second"));
  EXPECT_EQ(*store_.Load("timed")->record, timed);
}

TEST_P(StoreConformance, ListsNewestFirstByStateAndLabels) {
  store_.Create(RecordOf("a", {{"room", "1"}}));
  const GameKey won = store_.Create(RecordOf("b", {{"room", "1"}, {"user", "x"}})).key;
  store_.Create(RecordOf("c", {{"room", "2"}, {"user", "x"}}));
  store_.Create(RecordOf("d"));
  ASSERT_TRUE(store_.Commit({won, 0, {MoveAt(0, 0)}, {GameState::kWon}}));

  EXPECT_THAT(store_.ListAll({.limit = 3}), ElementsAre("d", "c", "b", "a"));
  EXPECT_THAT(store_.ListAll({GameState::kInProgress}), ElementsAre("d", "c", "a"));
  EXPECT_THAT(store_.ListAll({GameState::kDrawn}), IsEmpty());
  EXPECT_THAT(store_.ListAll({.labels = {{"room", "1"}}}), ElementsAre("b", "a"));
  EXPECT_THAT(store_.ListAll({.labels = {{"room", "1"}, {"user", "x"}}}), ElementsAre("b"));
  EXPECT_THAT(store_.ListAll({GameState::kInProgress, {{"user", "x"}}}), ElementsAre("c"));
  EXPECT_THAT(store_.ListAll({.labels = {{"user", ""}}}), IsEmpty());
}

TEST_P(StoreConformance, AListingThatMustStopShortGoesOnWhereItStopped) {
  // Two common labels that meet only at the far ends.
  constexpr int kGames = 2 * kMaxSearchSteps + 500;
  std::vector<Pending<std::optional<StoredGame>>> created(kGames);
  store_.Create(RecordOf("oldest", {{"even", ""}, {"odd", ""}}));
  for (int i = 0; i < kGames; ++i) {
    const Labels labels{{i % 2 == 0 ? "even" : "odd", ""}};
    store_->Create(std::make_shared<GameRecord>(RecordOf(std::to_string(100'000 + i), labels)),
                   created[i].callback());
  }
  for (auto& game : created) ASSERT_TRUE(game.Wait().ok());
  store_.Create(RecordOf("newest", {{"even", ""}, {"odd", ""}}));
  EXPECT_THAT(store_.ListAll({.labels = {{"even", ""}, {"odd", ""}}, .limit = 10}),
              ElementsAre("newest", "oldest"));
}

TEST_P(StoreConformance, ADeadlineMovesEarlierWithAMoveAndLaterOnlyByASweep) {
  const GameKey key = store_.Create(RecordOf("g", {}, {.per_move = 60s})).key;
  const auto due_at = [&](int seconds) {
    return !store_.FindDue({kDeadline, At(seconds)}).empty();
  };
  const auto commit = [&](int length, bool with_move, IndexedState indexed) {
    Change change{key, length, {}, indexed};
    if (with_move) change.entries = {MoveAt(0, 0)};
    ASSERT_TRUE(store_.Commit(change));
  };
  EXPECT_TRUE(!due_at(160) && due_at(161));
  commit(0, true, {.deadline = At(170)});
  EXPECT_TRUE(due_at(161));
  commit(1, true, {.deadline = At(150)});
  EXPECT_TRUE(!due_at(150) && due_at(151));
  commit(2, false, {.deadline = At(200)});
  EXPECT_TRUE(!due_at(200) && due_at(201));
  commit(2, true, {GameState::kWon});
  EXPECT_FALSE(due_at(999));
}

TEST_P(StoreConformance, FindsInactiveGamesThatHaveNoClockRunning) {
  store_.Create(RecordOf("timed", {}, {.per_move = 999s}));
  const GameKey active = store_.Create(RecordOf("active")).key;
  store_.Create(RecordOf("idle"));
  ASSERT_TRUE(store_.Commit({active, 0, {}, {.last_activity = At(300)}}));
  EXPECT_THAT(store_.FindDue({kDeadline, At(500), {}, 9}), IsEmpty());
  EXPECT_THAT(store_.FindDue({kActivity, At(200), {}, 9}), ElementsAre("idle"));
  EXPECT_THAT(store_.FindDue({kActivity, At(400), {}, 9}), ElementsAre("idle", "active"));
  EXPECT_THAT(store_.FindDue({kActivity, At(400), {}, 1}), ElementsAre("idle"));
}

TEST_P(StoreConformance, ASweepGoesOnAfterAGameThatIsDueAtTheSameTime) {
  const GameKey first = store_.Create(RecordOf("first")).key;
  store_.Create(RecordOf("second"));
  EXPECT_THAT(store_.FindDue({kActivity, At(200), {At(100), first}, 9}), ElementsAre("second"));
}

TEST_P(StoreConformance, ALongLogIsReadWholeAndErased) {
  const GameKey key = store_.Create(RecordOf("g")).key;
  Entries log;
  for (int i = 0; i < 20'000; ++i) log.push_back(MoveAt(i / 1000, i % 1000));
  log.push_back(EndingAt(200, EndReason::kResignation, Player::kOne));
  ASSERT_TRUE(store_.Commit({key, 0, log}));
  const LogSlice first = store_.Load("g")->log;
  EXPECT_EQ(first.more, GetParam() != "memory");
  EXPECT_EQ(store_.ReadAfter(key, first.entries.size()),
            Entries(log.begin() + first.entries.size(), log.end()));

  ASSERT_TRUE(store_.Commit({.key = key, .judged_length = 20'001, .erases = true}));
  EXPECT_EQ(store_.ReadAfter(key, 0), std::nullopt);
  if (GetParam() == "memory") return;
  EXPECT_TRUE(test::Eventually([&] {
    return database_.Sql(
               "SELECT count(*) FROM tictactoe_entries; SELECT * FROM tictactoe_deleted") == "0\n";
  }));
}

}  // namespace
}  // namespace tictactoe::service
