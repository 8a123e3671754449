// The feed and standings, on every store.

#include <map>
#include <random>

#include "service/store/open_store.h"
#include "tests/service/sessions/test_referee.h"
#include "tests/support/eventually.h"
#include "tests/support/seed.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""s;
using std::string_literals::operator""s;
using test::Eventually;
using test::Succeeds;
using testing::ElementsAre;
using testing::IsEmpty;
using Events = std::vector<std::string>;  // Each is an id, after + for a start or - for an ending.

const Ending kDraw{.reason = EndReason::kAgreedDraw};

class ManyGames : public testing::TestWithParam<std::string> {
 protected:
  // By default the page doesn't wait for games.
  Pending<FeedPage> StartPage(const FeedRequest& request, std::chrono::milliseconds wait = {},
                              std::stop_token stop = {}) {
    Pending<FeedPage> page;
    queries_.AwaitFeedPage(
        {request, {.stop = std::move(stop)}, std::chrono::steady_clock::now() + wait},
        page.callback());
    return page;
  }

  absl::StatusOr<std::vector<Standing>> Count(const StandingsQuery& query) {
    return Await<std::vector<Standing>>(queries_, &Queries::CountStandings, query, QueryCaller());
  }

  static void AddEvents(const FeedPage& page, Events& events) {
    for (const GameSummary& game : page.games)
      events.push_back((game.status.over() ? "-" : "+") + game.record->id);
  }

  // Reads to the end of the feed, and moves the request's cursor there.
  Events Read(FeedRequest& request) {
    Events events;
    for (bool more = true; more;) {
      const FeedPage page = StartPage(request).Wait().value();
      AddEvents(page, events);
      request.cursor = page.cursor;
      more = page.more;
    }
    return events;
  }
  Events ReadAll(FeedRequest request = {}) { return Read(request); }

  test::TestDatabase database_{GetParam()};
  std::shared_ptr<Store> store_ = OpenStore(database_.location(), {.max_wait = 3600s}).value();
  TestReferee referee_{store_, store_->shared()};
  Queries queries_{referee_->sessions()};
};

INSTANTIATE_TEST_SUITE_P(, ManyGames, testing::ValuesIn(test::kAllStores), test::kNamedByParameter);

TEST_P(ManyGames, TheFeedGivesEachGameInProgressAndFinishedOrOnlyFinished) {
  FeedRequest reader;
  for (const char* id : {"a", "b", "deleted"}) ASSERT_THAT(referee_.Create(id), Succeeds());
  ASSERT_THAT(referee_.End("a", kDraw), Succeeds());
  ASSERT_THAT(referee_.Delete("deleted"), Succeeds());
  FeedRequest from_now{kEndOfFeed};
  EXPECT_THAT(Read(from_now), IsEmpty());
  EXPECT_THAT(Read(reader), ElementsAre("+b", "-a"));

  ASSERT_THAT(referee_.Play("b", {{0, 0}, X}), Succeeds());
  ASSERT_THAT(referee_.End("a", kDraw), Succeeds());
  EXPECT_THAT(Read(reader), IsEmpty());
  ASSERT_THAT(referee_.End("b", kDraw), Succeeds());
  EXPECT_THAT(Read(reader), ElementsAre("-b"));
  EXPECT_THAT(Read(from_now), ElementsAre("-b"));
}

TEST_P(ManyGames, AGameThatEndsWhileItsPageIsReadIsGivenOnce) {
  ASSERT_THAT(referee_.Create("g"), Succeeds());
  referee_.store().HoldReads();
  Pending<FeedPage> being_read = StartPage({});
  ASSERT_TRUE(Eventually([&] { return referee_.store().held_reads() == 1; }));
  ASSERT_THAT(referee_.End("g", kDraw), Succeeds());
  referee_.store().ReleaseReads();
  const FeedPage first = being_read.Wait().value();
  EXPECT_THAT(first.games, IsEmpty());
  EXPECT_THAT(ReadAll({first.cursor}), ElementsAre("-g"));
}

TEST_P(ManyGames, AFeedIsWokenByAMatchingGameOrElseByItsHeartbeat) {
  Pending<FeedPage> hers = StartPage({.player = "ada"}, 3600s);
  ASSERT_THAT(referee_.Create("other"), Succeeds());
  // Several polls pass meanwhile, and find a game that isn't hers.
  EXPECT_THAT(StartPage({kEndOfFeed}, std::chrono::milliseconds(100)).Wait()->games, IsEmpty());
  EXPECT_FALSE(hers.ready());
  ASSERT_THAT(referee_.Create("hers", {}, {}, {"bob", "ada"}), Succeeds());
  EXPECT_EQ(hers.Wait()->games.at(0).record->id, "hers");

  std::stop_source caller_gone;
  Pending<FeedPage> unwanted = StartPage({kEndOfFeed}, 3600s, caller_gone.get_token());
  caller_gone.request_stop();
  EXPECT_EQ(unwanted.Wait().status(), absl::CancelledError());
}

TEST_P(ManyGames, LongStretchesAndLargeGamesComeInPagesWithNoneLost) {
  constexpr int kGames = kMaxSearchSteps + 700;
  Labels large;
  for (char key = 'a'; key < 'q'; ++key)
    large.emplace_back(std::string(1, key), std::string(256, 'v'));
  std::vector<Pending<GameSummary>> created(kGames);
  for (int i = 0; i < kGames; ++i) {
    const bool rare = i < 100 || i == kGames - 1;
    referee_->Create({absl::StrCat(10'000 + i), *Resolve({}), rare ? large : Labels()}, nullptr,
                     created[i].callback());
  }
  for (auto& game : created) ASSERT_THAT(game.Wait(), Succeeds());
  const Events all = ReadAll();
  EXPECT_EQ(all.size(), kGames);
  EXPECT_TRUE(std::ranges::is_sorted(all));
  const FeedRequest of_large{.labels = {large[0]}};
  EXPECT_EQ(ReadAll(of_large).size(), 101U);
  EXPECT_LT(StartPage(of_large).Wait()->games.size(), 100U);
}

TEST_P(ManyGames, ACursorOutlivesItsStore) {
  FeedRequest reader;
  {
    TestReferee earlier(NewMemoryStore());
    for (const char* id : {"a", "b", "c"}) ASSERT_THAT(earlier.Create(id), Succeeds());
    reader.cursor = ReadFeedPage(earlier->sessions(), {})->cursor;
  }
  ASSERT_THAT(referee_.Create("later"), Succeeds());
  ASSERT_THAT(referee_.End("later", kDraw), Succeeds());
  EXPECT_THAT(Read(reader), ElementsAre("-later"));
}

TEST_P(ManyGames, StandingsAndListingsAgreeWithAPlainTally) {
  const std::vector<std::string> names = {"o'x", "b %", "Zoë", "b", "B", "_", "a\0b"s};
  std::mt19937 random(kSeed);
  std::map<std::string, std::map<std::string, Standing>>
      tallies;  // By cup, "" for all, and by name.
  std::map<std::string, size_t> games_of;
  for (int i = 0; i < 300; ++i) {
    const std::string id = absl::StrCat(i), cup = absl::StrCat(random() % 3);
    const size_t first = random() % names.size(), second = random() % names.size();
    const auto players =
        first == second ? std::vector<std::string>() : std::vector{names[first], names[second]};
    ASSERT_THAT(referee_.Create(id, {}, {{"cup", cup}}, players), Succeeds());
    for (const std::string& name : players) ++games_of[name];
    const int result = random() % 5;  // The winner, or else aborted, or else in progress.
    if (result == 4) continue;
    const Ending forfeit{.reason = EndReason::kForfeit, .loser = result == 1 ? O : X};
    ASSERT_THAT(referee_.End(id, result == 0   ? kDraw
                                 : result == 3 ? Ending{.reason = EndReason::kAborted}
                                               : forfeit),
                Succeeds());
    for (int side = 1; side <= std::ssize(players) && result != 3; ++side) {
      for (const std::string& scope : {cup, ""s}) {
        Standing& row = tallies[scope]
                            .try_emplace(players[side - 1], Standing{players[side - 1]})
                            .first->second;
        ++(result == 0 ? row.draws : result == side ? row.wins : row.losses);
      }
    }
  }
  for (const auto& [cup, by_name] : tallies) {
    const Labels labels = cup.empty() ? Labels() : Labels{{"cup", cup}};
    const auto count = [&](const std::string& player, int limit) {
      return Count({labels, player, limit}).value();
    };
    std::vector<Standing> expected;
    for (const auto& [name, row] : by_name) {
      expected.push_back(row);
      EXPECT_THAT(count(name, 9), ElementsAre(row));
    }
    std::ranges::stable_sort(expected, std::greater(),
                             [](const Standing& row) { return row.wins + row.draws / 2.0; });
    EXPECT_EQ(count("", 100), expected);
    EXPECT_THAT(count("", 2), ElementsAre(expected[0], expected[1]));
    EXPECT_THAT(count("%", 9), IsEmpty());
  }
  for (const auto& [name, games] : games_of) {
    EXPECT_EQ(referee_.List({.limit = 999, .player = name})->games.size(), games);
    EXPECT_EQ(ReadAll({.player = name}).size(), games);
  }
}

TEST_P(ManyGames, StandingsGoOnThroughManySlicesUnlessTheyAreStopped) {
  constexpr int kGames = 9000;
  std::vector<Pending<GameStatus>> ended(kGames);
  for (int i = 0; i < kGames; ++i) {
    referee_->Create({absl::StrCat(i), *Resolve({}), {}, {.names = {"a", "b"}}}, nullptr,
                     [](auto) {});
    referee_->End({absl::StrCat(i)}, kDraw, ended[i].callback());
  }
  for (auto& game : ended) ASSERT_THAT(game.Wait(), Succeeds());
  EXPECT_THAT(Count({{}, "b", 9}).value(), ElementsAre(Standing{"b", 0, kGames, 0}));

  std::stop_source caller_gone;
  Pending<std::vector<Standing>> stopped;
  referee_.store().HoldReads();
  queries_.CountStandings({{}, "b", 9}, {.stop = caller_gone.get_token()}, stopped.callback());
  ASSERT_TRUE(Eventually([&] { return referee_.store().held_reads() == 1; }));
  caller_gone.request_stop();  // During the first slice.
  referee_.store().ReleaseReads();
  EXPECT_EQ(stopped.Wait().status(), absl::CancelledError());
}

}  // namespace
}  // namespace tictactoe::service
