// Replicas behind a real PgBouncer in transaction mode.

#include "tests/service/store/checked_load.h"
#include "tests/support/caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

TEST(Pooler, ReplicasAgreeAndWatchersFollowWithoutNotifications) {
  const TestDatabase database("postgresql");
  const Pooler pooler(database);
  const std::vector<std::string> flags = {"--store=" + pooler.location(),
                                          "--store-notifications=off"};
  const ServerProcess first(flags), second(flags);
  const Caller mover(first.address());
  ASSERT_THAT(mover.Create("game_id: 'g'"), Succeeds());
  v1::WatchGameResponse news;
  const std::unique_ptr<Stream> watch = Caller(second.address()).Watch("g");
  ASSERT_TRUE(watch->Read(news));
  ASSERT_THAT(mover.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  EXPECT_TRUE(watch->Read(news) && news.status().move_count() == 1);
  CheckedLoad({first.address(), second.address()}, /*seed=*/17).AwaitMoves(500);

  // The pooler has one connection, so this is the session that the servers have been using.
  EXPECT_EQ(pooler.Sql("SELECT count(*) FROM pg_listening_channels(); SHOW statement_timeout; SHOW "
                       "lock_timeout"),
            "0\n0\n0\n");
  EXPECT_THAT(first.log() + second.log(), testing::Not(testing::HasSubstr("store_down")));
}

}  // namespace
}  // namespace tictactoe::test
