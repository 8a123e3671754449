// ReviewGame, as a caller sees it.

#include <deque>

#include "absl/strings/str_cat.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

std::unique_ptr<Stream> StartReview(const Caller& caller, const std::string& game_id) {
  return caller.Open("ReviewGame", Proto<v1::ReviewGameRequest>("game_id: '" + game_id + "'"));
}

absl::Status ReviewStatus(const Caller& caller, const std::string& game_id) {
  return StartReview(caller, game_id)->Finish();
}

// Plays a game of gomoku between equals, whose review takes many slices.
void PlayLongGame(const Caller& owner, const std::string& game_id) {
  ASSERT_THAT(owner.Create(absl::StrCat("game_id: '", game_id, "' rules { rows: 15 win_length: 5 }",
                                        " bots { player: 1 seed: 3 } bots { player: 2 seed: 3 }")),
              Succeeds());
  ASSERT_THAT(owner.Watch(game_id)->Finish(), Succeeds());
}

class ReviewsOnEachStore : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, ReviewsOnEachStore, testing::ValuesIn(kAllStores), kNamedByParameter);

TEST_P(ReviewsOnEachStore, GiveEachMarkThatStandsAfterTheOpening) {
  const TestDatabase database(GetParam());
  const GuardedServer server({database.flag()});
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create("game_id: 'g' rules { opening { row: 0 col: 0 } }"), Succeeds());
  ASSERT_THAT(owner.Move(MoveOf("g", 1, 1, 2)), Succeeds());
  ASSERT_THAT(owner.TakeBack("game_id: 'g'"), Succeeds());
  ASSERT_THAT(owner.Play({MoveOf("g", 2, 2, 2), MoveOf("g", 0, 2, 1)}), Succeeds());

  v1::ReviewGameResponse review;
  ASSERT_TRUE(StartReview(owner, "g")->Read(review));
  EXPECT_EQ(Text(review), Text(Proto<v1::ReviewGameResponse>(R"(
      moves { move_number: 4 player: 2 cell { row: 2 col: 2 }
              before: OUTCOME_DRAW after: OUTCOME_LOSS better { row: 1 col: 1 } }
      moves { move_number: 5 player: 1 cell { row: 0 col: 2 }
              before: OUTCOME_WIN after: OUTCOME_WIN })")));
  EXPECT_THAT(ReviewStatus(owner, "absent"), IsRefused("GAME_NOT_FOUND"));
}

TEST(Reviews, AnyoneWhoMayReadAGameMayReviewItOnceItIsOver) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create(GameForEverySecret("g")), Succeeds());
  ASSERT_THAT(owner.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  ASSERT_THAT(owner.Resign("g", 2), Succeeds());
  for (const char* secret : {kTokenOfX, kWatchToken, kReaderKey, kKeyOfBob}) {
    const Caller caller = server.As(secret);
    // The answer to one lets the next in at once.
    for (int i = 0; i < 50; ++i) ASSERT_THAT(ReviewStatus(caller, "g"), Succeeds()) << secret;
  }
  EXPECT_THAT(ReviewStatus(server.As(kKeyOfCy), "g"), IsRefused("NOT_ALLOWED"));
  EXPECT_THAT(ReviewStatus(server.As("wrong-secret-0123456789"), "g"),
              IsRefused("BAD_CREDENTIALS"));

  const ServerProcess open_server;
  const Caller anyone(open_server.address());
  ASSERT_THAT(anyone.Create(SeatedGame("g")), Succeeds());
  ASSERT_THAT(Caller(open_server.address(), kTokenOfX).Resign("g", 1), Succeeds());
  EXPECT_THAT(ReviewStatus(anyone, "g"), Succeeds());
}

TEST(Reviews, NotAllowedComesBeforeWhatIsWrongWithTheGame) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create("game_id: 'g' rules { turn_order: TURN_ORDER_FREE }"), Succeeds());
  EXPECT_THAT(ReviewStatus(owner, "g"), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(ReviewStatus(server.As(kReaderKey), "g"), IsRefused("NOT_ALLOWED"));
}

TEST(Reviews, AFloodHoldsUpNothingElseAndEndsWithItsCallers) {
  constexpr int kPlaces = 64;
  const GuardedServer server({"--store=memory", "--threads=1"});
  const Caller owner = server.As(kApiKey), reader = server.As(kReaderKey);
  PlayLongGame(owner, "long");

  std::vector<std::unique_ptr<Stream>> flood;
  flood.push_back(StartReview(reader, "long"));
  EXPECT_THAT(ReviewStatus(reader, "long"), IsRefused("OVERLOADED"));
  while (flood.size() < kPlaces) flood.push_back(StartReview(owner, "long"));
  EXPECT_THAT(ReviewStatus(owner, "long"), IsRefused("OVERLOADED"));

  ASSERT_THAT(owner.Create("game_id: 'g' rules { rows: 4 } bots { player: 1 }"), Succeeds());
  const auto turn = Proto<v1::AwaitTurnRequest>("game_id: 'g' player: 2");
  EXPECT_EQ(owner.Call<v1::AwaitTurnResponse>("AwaitTurn", turn)->game().status().move_count(), 1);
  EXPECT_THAT(owner.Open("SuggestMove", Proto<v1::SuggestMoveRequest>("game_id: 'g'"))->Finish(),
              Succeeds());

  flood.clear();
  EXPECT_TRUE(server.Shows(
      absl::StrCat(R"(tictactoe_calls_total{code="CANCELLED",rpc="ReviewGame"} )", kPlaces)));
  EXPECT_THAT(ReviewStatus(reader, "long"), Succeeds());
}

TEST(Reviews, OverHttpTheyEndWithTheirConnections) {
  constexpr int kReviews = 32;
  const GuardedServer server({"--store=memory", "--threads=1", kAnyHttpPort}, GuardedServer::kNone);
  PlayLongGame(server.As(""), "long");
  const std::string request = Post("ReviewGame", R"({"gameId": "long"})");
  EXPECT_THAT(Ask(server.process, request).body, testing::HasSubstr("OUTCOME_WIN"));

  std::deque<HttpConnection> callers;
  while (callers.size() < kReviews) callers.emplace_back(server.process).Send(request);
  callers.clear();
  EXPECT_TRUE(server.Shows(
      absl::StrCat(R"(tictactoe_calls_total{code="CANCELLED",rpc="ReviewGame"} )", kReviews)));
}

}  // namespace
}  // namespace tictactoe::test
