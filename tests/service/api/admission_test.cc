// The budgets that take thousands of calls to fill, tested below gRPC.

#include "service/api/admission.h"

#include <deque>

#include "service/store/open_store.h"
#include "tests/service/sessions/test_referee.h"
#include "tests/support/eventually.h"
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

  // Lets the store answer, and waits for the queries, whose answers come on other threads.
  void AnswerAll() {
    referee_.store().ReleaseReads();
    for (size_t left = unanswered_; left > 0; left = unanswered_) unanswered_.wait(left);
  }
  void TearDown() override { AnswerAll(); }

  // The call is admitted and handled, and its reply is never taken.
  Call& Start(const std::string& secret, absl::string_view name, const Message& request) {
    const absl::Span<const Method> methods = Methods();
    const Method& method = *std::ranges::find(methods, name, &Method::name);
    Call& call = calls_.emplace_back(Call{{method, gatekeeper_, budgets_}});
    call.request.reset(method.request_type.New());
    call.response.reset(method.response_type.New());
    EXPECT_THAT(call.admission.Identify("Bearer " + secret), Succeeds());
    ++unanswered_;
    const auto done = [this, &call](const absl::Status& outcome) {
      call.admission.ReleaseRequest();
      call.outcome = outcome;
      if (--unanswered_ == 0) unanswered_.notify_all();
    };
    const std::string bytes = request.SerializeAsString();
    const auto parse = [&] { return call.request->ParseFromString(bytes); };
    call.admission.Admit(bytes.size(), parse, *call.request, [&, done](const absl::Status& status) {
      if (!status.ok()) return done(status);
      method.handle(*call.request, *call.response,
                    {backend_, call.admission.access_check(), done, call.admission.priority(),
                     caller_gone_.get_token()});
    });
    return call;
  }

  std::atomic<size_t> unanswered_ = 0;
  std::stop_source caller_gone_;
  const std::string key_ = "key";
  const KeyRing keys_{*ApiKeys::Parse(key_ + "\nreader reader\nada player ada")};
  TestReferee referee_{NewMemoryStore()};
  Queries queries_{referee_->sessions()};
  BotPool bots_{1};
  Backend backend_{*referee_.operator->(), queries_, bots_, keys_, nullptr};
  Gatekeeper gatekeeper_{keys_, backend_.referee};
  Budgets budgets_{10};
  std::deque<Call> calls_;
};

TEST_F(AdmissionTest, SixPagesAreBeingListedAtMostAndTwoMoreForReaders) {
  const v1::ListGamesRequest request;
  const auto being_listed_becomes = [&](size_t pages) {
    return test::Eventually([&] { return referee_.store().held_reads() == pages; });
  };
  referee_.store().HoldReads();
  for (int i = 0; i < 500; ++i) Start("reader", "ListGames", request);
  ASSERT_TRUE(being_listed_becomes(2));
  for (int i = 0; i < 500; ++i) Start(key_, "ListGames", request);
  ASSERT_TRUE(being_listed_becomes(8));
  AnswerAll();
  for (const Call& call : calls_) EXPECT_THAT(call.outcome.value(), Succeeds());
}

TEST_F(AdmissionTest, ReadersGetHalfOfEachBudgetAndAPlayerKeySixteenListings) {
  v1::ListGamesRequest listing;
  listing.set_player("ada");
  referee_.store().HoldReads();
  v1::GetGameRequest read;
  read.set_game_id("unknown");
  while (!Start("reader", "GetGame", read).outcome) continue;
  EXPECT_EQ(budgets_.other_work.used(), 8192);
  for (int i = 0; i < 16; ++i) ASSERT_FALSE(Start("ada", "ListGames", listing).outcome);
  Caller seventeenth;
  EXPECT_THAT(gatekeeper_.Identify("Bearer ada", kListsGames, false, seventeenth),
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
    const Budget::Loan readers = budgets_.other_work.Borrow(8192, CallPriority::kLow);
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
  const auto count = [&] {
    const Call& call = Start(key_, "GetStandings", v1::GetStandingsRequest());
    AnswerAll();
    return call.outcome.value();
  };
  EXPECT_THAT(count(), Succeeds());
  caller_gone_.request_stop();
  EXPECT_EQ(count(), absl::CancelledError());
  caller_gone_ = std::stop_source();
  queries_.Close();
  EXPECT_THAT(count(), IsRefused("SHUTTING_DOWN"));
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

TEST_F(AdmissionTest, NoFloodOfOtherCallsOrUnauthenticatedBatchesCrowdsOutAMove) {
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
