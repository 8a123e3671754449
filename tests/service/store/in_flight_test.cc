// Several transactions in flight to PostgreSQL.

#include "service/store/postgres/postgres_database.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;

class InFlight : public testing::Test {
 protected:
  InFlight() {
    server_.Sql("CREATE TABLE numbers (place serial, number int CHECK (number > 0))");
    database_.Begin(Database::Access::kWrite);
    EXPECT_THAT(database_.End(), test::Succeeds());
  }

  // Leaves a transaction in flight.
  void Send(const std::string& sql) {
    database_.Begin(Database::Access::kWrite);
    database_.Execute(sql);
    database_.EndThen([this](const absl::Status& outcome) { outcomes_.push_back(outcome.code()); });
  }
  void Insert(int number) {
    Send(absl::StrCat("INSERT INTO numbers VALUES (DEFAULT, ", number, ")"));
  }
  void AwaitAll() {
    while (!database_.idle()) database_.AwaitRoom();
  }
  std::string Stored() const { return server_.Sql("SELECT number FROM numbers ORDER BY place"); }

  const test::TestDatabase server_{"postgresql"};
  test::FaultyProxy proxy_{server_.address(), std::chrono::milliseconds(50)};
  PostgresDatabase database_{server_.LocationThrough(proxy_.address()), "",
                             std::chrono::seconds(30)};
  std::vector<absl::StatusCode> outcomes_;
};

TEST_F(InFlight, ADistantDatabaseHasRoomBeforeItsAnswerHasCome) {
  // A busy machine can make any one transaction look slow.
  EXPECT_TRUE(test::Eventually([&] {
    AwaitAll();
    outcomes_.clear();
    Insert(1);
    database_.AwaitRoom();
    return outcomes_.empty();
  }));
}

TEST_F(InFlight, ASlowDatabaseGetsOneAtATime) {
  Send("SELECT pg_sleep(1)");
  AwaitAll();
  Send("SELECT pg_sleep(1.5)");
  database_.AwaitRoom();
  EXPECT_THAT(outcomes_, ElementsAre(kOk, kOk));
}

TEST_F(InFlight, TheyCommitInOrderAndBadRowsFailOnlyTheirOwn) {
  Insert(3);
  database_.Begin(Database::Access::kWrite);
  database_.Execute("INSERT INTO numbers VALUES (DEFAULT, 4)");
  database_.Execute("INSERT INTO numbers VALUES (DEFAULT, -1)");
  // The error skips the preparing of this statement, which the next transaction uses too.
  const GameKey keys[] = {1};
  server_.Sql("CREATE TABLE tictactoe_games (game_key bigint, game_id text)");
  database_.LockGames(keys);
  database_.EndThen([this](const absl::Status& outcome) { outcomes_.push_back(outcome.code()); });

  database_.Begin(Database::Access::kWrite);
  database_.LockGames(keys);
  EXPECT_EQ(database_.ReadInteger("SELECT sum(number) FROM numbers"), 3);
  EXPECT_THAT(outcomes_, ElementsAre(kOk, kDataLoss));
  database_.Execute("INSERT INTO numbers VALUES (DEFAULT, 2)");
  EXPECT_THAT(database_.End(), test::Succeeds());
  EXPECT_EQ(Stored(), "3\n2\n");
}

TEST_F(InFlight, ABadRowThatIsMetBeforeTheEndRollsBackAndKeepsTheConnection) {
  database_.Begin(Database::Access::kWrite);
  const int64_t backend = database_.ReadInteger("SELECT pg_backend_pid()");
  database_.Execute("INSERT INTO numbers VALUES (DEFAULT, 1)");
  database_.Execute("INSERT INTO numbers VALUES (DEFAULT, -1)");
  EXPECT_TRUE(database_.HasFailed());
  database_.EndThen([this](const absl::Status& outcome) { outcomes_.push_back(outcome.code()); });
  Insert(2);

  database_.Begin(Database::Access::kRead);
  EXPECT_EQ(database_.ReadInteger("SELECT pg_backend_pid()"), backend);
  EXPECT_THAT(outcomes_, ElementsAre(kDataLoss, kOk));
  EXPECT_EQ(Stored(), "2\n");
}

TEST_F(InFlight, ThoseBehindAFailureGetTheirOwnOutcomesAndTheNextHasANewConnection) {
  const auto backend = [&] {
    database_.Begin(Database::Access::kRead);
    const int64_t process = database_.ReadInteger("SELECT pg_backend_pid()");
    EXPECT_THAT(database_.End(), test::Succeeds());
    return process;
  };
  const int64_t first = backend();
  Send("DO $$ BEGIN RAISE disk_full; END $$");
  Insert(1);
  AwaitAll();
  EXPECT_THAT(outcomes_, ElementsAre(kUnavailable, kOk));
  EXPECT_NE(backend(), first);
}

TEST_F(InFlight, NoneIsLeftInFlightToAPooler) {
  const test::Pooler pooler(server_);
  PostgresDatabase pooled(pooler.location(), "", std::chrono::seconds(30));
  pooled.Begin(Database::Access::kWrite);
  pooled.EndThen([this](const absl::Status& outcome) { outcomes_.push_back(outcome.code()); });
  EXPECT_THAT(outcomes_, ElementsAre(kOk));
}

TEST_F(InFlight, ABrokenConnectionFailsThemAllAndTheNextHasANewOne) {
  proxy_.DropReplies();
  Insert(1);
  Insert(2);
  ASSERT_TRUE(test::Eventually([&] { return Stored() == "1\n2\n"; }));
  proxy_.Cut();
  AwaitAll();
  Insert(3);
  AwaitAll();
  EXPECT_THAT(outcomes_, ElementsAre(kUnavailable, kUnavailable, kOk));
  EXPECT_EQ(Stored(), "1\n2\n3\n");
}

}  // namespace
}  // namespace tictactoe::service
