#include "service/store/sql/job_queue.h"

#include <gtest/gtest.h>

#include "tests/service/store/test_store.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

void Add(JobQueue& queue, Priority priority, int count) {
  for (int i = 0; i < count; ++i)
    queue.Add(NewJob<Batch, bool>(
        priority, kMaxBatchCost / 2, [](auto&&...) {}, nullptr));
}

TEST(JobQueue, BatchesAreBoundedAndEachClassGetsEveryOtherTurnThatIsLeft) {
  JobQueue queue;
  for (const Priority priority :
       {Priority::kBackground, Priority::kLookup, Priority::kRead, Priority::kMove})
    Add(queue, priority, 100);
  std::string turns;
  for (int turn = 0; turn < 14; ++turn) {
    Jobs batch;
    queue.TakeMoves(batch);
    queue.TakeNextClass(batch);
    ASSERT_EQ(batch.size(), 4U);
    EXPECT_EQ(batch.front()->priority, Priority::kMove);
    turns += "msRlCLSB"[static_cast<int>(batch.back()->priority)];
  }
  EXPECT_EQ(turns, "RLRBRLRRLRBRLR");
}

TEST(JobQueue, WhatHasWaitedTooLongIsShedButNeverAMove) {
  const test::TestDatabase database("sqlite");
  const GameKey key = TestStore(database.location()).Create(RecordOf("g")).key;
  TestStore store(database.location(), {.max_wait = std::chrono::seconds(-1)});
  // A load is run if it arrives just after the worker, woken by the purger, has shed what waited.
  EXPECT_TRUE(test::Eventually(
      [&] { return testing::Value(store.LoadStatus("g"), test::IsRefused("OVERLOADED")); }));
  EXPECT_TRUE(store.Commit({key, 0, {MoveAt(0, 0)}}));
  Pending<std::optional<StoredGame>> for_a_move;
  store->Load("g", Priority::kSlowMove, {}, for_a_move.callback());
  EXPECT_THAT(for_a_move.Wait(), test::Succeeds());
}

TEST(JobQueue, ALoadWhoseCallerHasGoneIsNotStarted) {
  const test::TestDatabase database("sqlite");
  TestStore store(database.location());
  store.Create(RecordOf("g"));
  std::stop_source leaves, stays;
  leaves.request_stop();
  Pending<std::optional<StoredGame>> unwanted, wanted;
  store->Load("g", Priority::kCold, leaves.get_token(), unwanted.callback());
  store->Load("g", Priority::kCold, stays.get_token(), wanted.callback());
  EXPECT_EQ(unwanted.Wait().status(), absl::CancelledError());
  EXPECT_TRUE(wanted.Wait().value().has_value());
}

}  // namespace
}  // namespace tictactoe::service
