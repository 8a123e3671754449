// The budgets that take thousands of calls to fill, tested below gRPC.

#include "service/api/admission.h"

#include <deque>

#include "service/api/many_games.h"
#include "service/store/open_store.h"
#include "tests/service/sessions/test_referee.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::service {
namespace {

using test::IsRefused;
using test::Succeeds;

class AdmissionTest : public testing::Test {
 protected:
  struct Call {
    Admission admission;
    std::unique_ptr<Message> request;
    std::unique_ptr<Message> response;
    std::optional<absl::Status> outcome;
  };

  void TearDown() override { referee_.store().ReleaseReads(); }

  // The call is admitted and handled, and its reply is never taken.
  Call& Start(const std::string& secret, absl::string_view name, const Message& request) {
    const absl::Span<const Method> methods = Methods();
    const Method& method = *std::ranges::find(methods, name, &Method::name);
    Call& call = calls_.emplace_back(Call{{method, gatekeeper_, budgets_}});
    call.request.reset(method.request_type.New());
    call.response.reset(method.response_type.New());
    std::shared_ptr<const KeyHolder> key;
    EXPECT_THAT(call.admission.Authenticate("Bearer " + secret, key), Succeeds());
    const auto done = [&call](const absl::Status& outcome) {
      call.admission.ReleaseRequest();
      call.outcome = outcome;
    };
    const std::string bytes = request.SerializeAsString();
    const auto parse = [&] { return call.request->ParseFromString(bytes); };
    call.admission.Admit(bytes.size(), parse, *call.request, [&, done](const absl::Status& status) {
      if (!status.ok()) return done(status);
      method.handle(*call.request, *call.response,
                    {backend_, {}, call.admission.access_check(), done, call.admission.share()});
    });
    return call;
  }

  const std::string key_ = "key";
  const KeyRing keys_{*ApiKeys::Parse(key_ + "\nreader reader\nada player ada")};
  TestReferee referee_{NewMemoryStore(10)};
  BotPool bots_{1};
  Backend backend_{*referee_.operator->(), bots_, keys_, nullptr};
  Gatekeeper gatekeeper_{keys_, backend_.referee};
  Budgets budgets_{10};
  std::deque<Call> calls_;
};

TEST_F(AdmissionTest, HalfAMillionGamesAreBeingListedAtMost) {
  v1::ListGamesRequest request;
  request.set_page_size(1000);
  referee_.store().HoldReads();
  for (int i = 0; i < 500; ++i) ASSERT_FALSE(Start(key_, "ListGames", request).outcome);
  EXPECT_THAT(Start(key_, "ListGames", request).outcome.value(),
              IsRefused("OVERLOADED: too many games"));
  referee_.store().ReleaseReads();
  EXPECT_THAT(Start(key_, "ListGames", request).outcome.value(), Succeeds());
}

TEST_F(AdmissionTest, ReadersGetHalfOfEachBudgetAndAPlayerKeySixteenListings) {
  v1::ListGamesRequest listing;
  listing.set_page_size(1000);
  listing.set_player("ada");
  referee_.store().HoldReads();
  while (!Start("reader", "ListGames", listing).outcome) continue;
  EXPECT_EQ(calls_.size(), 251U);
  v1::GetGameRequest read;
  read.set_game_id("unknown");
  while (!Start("reader", "GetGame", read).outcome) continue;
  EXPECT_EQ(budgets_.other_work.used(), 8192);
  for (int i = 0; i < 16; ++i) ASSERT_FALSE(Start("ada", "ListGames", listing).outcome);
  std::shared_ptr<const KeyHolder> key;
  EXPECT_THAT(gatekeeper_.Identify("Bearer ada", Access::kListsGames, false, key),
              IsRefused("OVERLOADED"));
  EXPECT_FALSE(Start(key_, "ListGames", listing).outcome);
}

TEST_F(AdmissionTest, AWatchTokenHasSixtyFourCallsAndCountsAsAReader) {
  const std::string token = "watch-token-0123456789";
  v1::CreateGameRequest create;
  create.set_game_id("g");
  create.set_watch_token(token);
  ASSERT_THAT(Start(key_, "CreateGame", create).outcome.value(), Succeeds());
  v1::GetGameRequest read;
  read.set_game_id("g");
  {
    const Budget::Loan readers = budgets_.other_work.Borrow(8192, Share::kHalf);
    EXPECT_THAT(Start(token, "GetGame", read).outcome.value(),
                IsRefused("OVERLOADED: too many requests"));
    calls_.pop_back();
  }
  for (int i = 0; i < 64; ++i)
    ASSERT_THAT(Start(token, "GetGame", read).outcome.value(), Succeeds());
  EXPECT_THAT(Start(token, "GetGame", read).outcome.value(),
              IsRefused("OVERLOADED: a watch token"));
}

TEST_F(AdmissionTest, ACountGivesUpWhenItsCallerHasGoneOrTheServerStops) {
  const auto count = [&](bool caller_gone) {
    const std::atomic<bool> gone = caller_gone;
    std::promise<absl::Status> outcome;
    const v1::GetStandingsRequest request;
    v1::GetStandingsResponse response;
    std::future<absl::Status> future = outcome.get_future();
    const auto done = [&outcome](absl::Status status) {
      std::promise(std::move(outcome)).set_value(status);
    };
    HandleGetStandings(request, response,
                       {.backend = backend_, .done = done, .caller_gone = &gone});
    return future.get();
  };
  EXPECT_THAT(count(false), Succeeds());
  EXPECT_EQ(count(true), absl::CancelledError());
  backend_.stopping = true;
  EXPECT_THAT(count(false), IsRefused("SHUTTING_DOWN"));
}

TEST_F(AdmissionTest, TokenLookUpsAreBoundedAndHoldUpNoKey) {
  ASSERT_THAT(referee_.Create("cached"), Succeeds());
  const std::string token = "made-up-token-0123456789";
  v1::GetGameRequest request;
  request.set_game_id("unknown");
  referee_.store().HoldReads();
  for (int i = 0; i < 4096; ++i) ASSERT_FALSE(Start(token, "GetGame", request).outcome);
  EXPECT_THAT(Start(token, "GetGame", request).outcome.value(),
              IsRefused("OVERLOADED: too many tokens"));
  v1::MoveRequest move;
  move.set_game_id("unknown");
  EXPECT_FALSE(Start(token, "Move", move).outcome) << "a move's look-up has its own budget";
  request.set_game_id("cached");
  EXPECT_THAT(Start(key_, "GetGame", request).outcome.value(), Succeeds());
  referee_.store().ReleaseReads();
  EXPECT_THAT(calls_.front().outcome.value(), IsRefused("BAD_CREDENTIALS"));
  EXPECT_THAT(Start(token, "GetGame", request).outcome.value(), IsRefused("BAD_CREDENTIALS"));
}

TEST_F(AdmissionTest, NoFloodOfOtherCallsOrUnprovedBatchesCrowdsOutAMove) {
  ASSERT_THAT(referee_.Create("g"), Succeeds());
  referee_.store().HoldReads();
  v1::GetGameRequest read;
  read.set_game_id("unknown");
  while (!Start(key_, "GetGame", read).outcome) continue;
  EXPECT_EQ(calls_.size(), 16'385U);
  v1::PlayRequest batch;
  for (int i = 0; i < 1024; ++i) batch.add_moves()->set_game_id(std::string(64, 'g'));
  while (!Start("made-up-token-0123456789", "Play", batch).outcome) continue;
  EXPECT_THAT(*calls_.back().outcome, IsRefused("OVERLOADED: too many requests"));

  for (auto& move : *batch.mutable_moves()) move.set_game_id(std::string(64, '?'));
  EXPECT_THAT(Start(key_, "Play", batch).outcome.value(), Succeeds());
  const Budget::Loan all_batches = budgets_.batches.Borrow(budgets_.batches.limit());
  EXPECT_THAT(Start(key_, "Play", batch).outcome.value(), IsRefused("OVERLOADED"));
  v1::ResignRequest resign;
  resign.set_game_id("g");
  resign.set_player(1);
  EXPECT_THAT(Start(key_, "Resign", resign).outcome.value(), Succeeds());
}

TEST_F(AdmissionTest, UnreadPlayRepliesAreBoundedAndHoldUpNoSmallBatch) {
  v1::PlayRequest large;
  for (int i = 0; i < 1024; ++i) large.add_moves();
  // Others have left unread all of the budget but room for two replies of 128 KiB.
  const Budget::Loan others = budgets_.large_play_replies.Borrow((256 << 20) - 2 * (128 << 10));
  for (int i = 0; i < 2; ++i) ASSERT_THAT(Start(key_, "Play", large).outcome.value(), Succeeds());
  EXPECT_THAT(Start(key_, "Play", large).outcome.value(), IsRefused("OVERLOADED: too many large"));
  v1::PlayRequest small;
  small.add_moves();
  EXPECT_THAT(Start(key_, "Play", small).outcome.value(), Succeeds());
  calls_.front().admission.ReleaseReply();
  EXPECT_THAT(Start(key_, "Play", large).outcome.value(), Succeeds());
}

}  // namespace
}  // namespace tictactoe::service
