#include <google/protobuf/wrappers.pb.h>

#include <csignal>

#include "tests/service/store/store_failure.h"

namespace tictactoe::test {
namespace {

class PostgresFailure : public StoreFailure {
 protected:
  PostgresFailure() : StoreFailure("postgresql") {}

  void DuringCommitsOfMoves(const std::string& statement) {
    database_.Sql("CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " +
                  statement +
                  "; RETURN NULL; END $$; CREATE CONSTRAINT TRIGGER fault AFTER INSERT ON"
                  " tictactoe_entries INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fault()");
  }
};

TEST_F(PostgresFailure, AnOutageIsReportedAndOutlived) {
  ASSERT_THAT(Move(1), Succeeds());
  // This has the wire format of the health service's messages: 1 is SERVING, and 2 is not.
  google::protobuf::Int32Value health;
  const std::unique_ptr<Stream> watch = caller_.Open("/grpc.health.v1.Health/Watch", health);
  EXPECT_TRUE(watch->Read(health) && health.value() == 1);
  database_.Crash();
  EXPECT_TRUE(watch->Read(health) && health.value() == 2);
  EXPECT_FALSE(caller_.Healthy());
  EXPECT_THAT(Move(2), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(caller_.Get("g"), IsRefused("STORE_UNAVAILABLE"));
  database_.Start();
  EXPECT_TRUE(watch->Read(health) && health.value() == 1);
  EXPECT_THAT(Move(2), Succeeds());
}

TEST_F(PostgresFailure, RefusingMovesIsAnOutageThoughHeartbeatsGetThrough) {
  ASSERT_THAT(caller_.Create("game_id: 'timed' rules { clock { per_move { seconds: 3 } } }"),
              Succeeds());
  DuringCommitsOfMoves("RAISE disk_full");
  for (int tries = 0; tries < 4; ++tries) {
    EXPECT_THAT(caller_.Move(MoveOf("timed", 0, 0, 1)), IsRefused("STORE_UNAVAILABLE"));
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  database_.Sql("DROP FUNCTION fault CASCADE");
  ASSERT_TRUE(HealthBecomes(true));
  EXPECT_THAT(caller_.Move(MoveOf("timed", 0, 0, 1)), Succeeds());
}

TEST_F(PostgresFailure, HealthStaysDownWhileOnlyTheReadersConnectionIsBroken) {
  database_.Sql("CREATE ROLE replica SUPERUSER LOGIN PASSWORD 'p'; CREATE TABLE writer (pid int)");
  DuringCommitsOfMoves("INSERT INTO writer VALUES (pg_backend_pid())");
  const ServerProcess replica({database_.flag() + "?user=replica&password=p"});
  const Caller caller(replica.address());
  ASSERT_THAT(caller.Move(DrawnGameMove("g", 100, 1)), Succeeds());
  database_.Sql(
      "ALTER ROLE replica NOLOGIN; SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
      " WHERE usename = 'replica' AND pid NOT IN (TABLE writer)");
  EXPECT_THAT(caller.Get("g"), IsRefused("STORE_UNAVAILABLE"));
  ASSERT_TRUE(Eventually([&] { return !caller.Healthy(); }));
  std::this_thread::sleep_for(std::chrono::seconds(2));  // For several of the store's probes.
  EXPECT_THAT(replica.log(), testing::Not(testing::HasSubstr("store_up")));

  database_.Sql("ALTER ROLE replica LOGIN");
  EXPECT_TRUE(Eventually([&] { return caller.Healthy(); }));
}

TEST_F(PostgresFailure, AFailedCommitLeavesNoTrace) {
  DuringCommitsOfMoves("RAISE disk_full");
  EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_EQ(MovesShown(), 0);
  database_.Sql("DROP FUNCTION fault CASCADE");
  EXPECT_THAT(caller_.Move(MoveOf("g", 0, 0, 2, 1)), Succeeds());
}

TEST_F(PostgresFailure, AStatementThatWasGivenUpOnIsEndedByTheDatabaseToo) {
  database_.Sql(
      "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(600); "
      "RETURN NULL; END $$;"
      "CREATE TRIGGER stall AFTER INSERT ON tictactoe_entries EXECUTE FUNCTION stall()");
  EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_TRUE(Eventually([&] {
    return database_.Sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'").empty();
  }));
}

TEST_F(PostgresFailure, ACommitThatLandsAfterItWasGivenUpOnIsFoundAndNotRepeated) {
  const std::unique_ptr<Stream> watch = caller_.Watch("g");
  v1::WatchGameResponse news;
  ASSERT_TRUE(watch->Read(news));
  database_.Sql("CREATE TABLE go ()");
  DuringCommitsOfMoves("WHILE NOT EXISTS (TABLE go) LOOP PERFORM pg_sleep(0.01); END LOOP");
  EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_EQ(MovesShown(), 0);

  database_.Sql("INSERT INTO go DEFAULT VALUES");
  ASSERT_TRUE(watch->Read(news));
  EXPECT_EQ(news.status().move_count(), 1);
  EXPECT_EQ(Move(1)->move_count(), 1);
  EXPECT_EQ(MovesStored(), 1);
}

TEST_F(PostgresFailure, AMoveThatTheStandbyLacksIsNeverAcknowledged) {
  const std::unique_ptr<TestDatabase> standby = database_.AddSynchronousStandby();
  const ServerProcess replica({database_.flag()});
  ASSERT_THAT(Move(1), Succeeds());
  // A heartbeat may be the first to wait for the standby, and then the move is refused unsent.
  for (int tries = 0; tries < 10 && MovesStored() == 1; ++tries) {
    if (tries > 0) standby->Start();
    ASSERT_TRUE(HealthBecomes(true));
    standby->Crash();
    ASSERT_THAT(Move(2), IsRefused("STORE_UNAVAILABLE"));
    database_.Crash();
    database_.Start();
  }
  ASSERT_EQ(MovesStored(), 2);
  ASSERT_THAT(Move(2), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(Caller(replica.address()).Move(DrawnGameMove("g", 100, 2)),
              IsRefused("STORE_UNAVAILABLE"));

  standby->Start();
  EXPECT_TRUE(Eventually([&] { return Move(2).ok(); }));
  database_.Crash();
  standby->Sql("SELECT pg_promote()");
  EXPECT_EQ(standby->Sql("SELECT count(*) FROM tictactoe_entries"), "2\n");
}

TEST_F(PostgresFailure, ACommitWhoseWaitForTheStandbyIsCancelledIsNotAcknowledged) {
  database_.AddSynchronousStandby()->Crash();
  const std::unique_ptr<Stream> move = caller_.Open("Move", DrawnGameMove("g", 100, 1));
  ASSERT_TRUE(Eventually([&] {
    return !database_
                .Sql(
                    "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = "
                    "'SyncRep'")
                .empty();
  }));
  EXPECT_THAT(move->Finish(), IsRefused("STORE_UNAVAILABLE"));
}

TEST_F(PostgresFailure, AStalledStandbyCostsOneBackend) {
  const std::unique_ptr<TestDatabase> standby = database_.AddSynchronousStandby();
  standby->Crash();
  for (int i = 0; i < 4; ++i) EXPECT_THAT(caller_.Create(""), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_EQ(database_.Sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"),
            "1\n");
  EXPECT_TRUE(HealthBecomes(false));
  standby->Start();
  EXPECT_TRUE(HealthBecomes(true));
  EXPECT_THAT(Move(1), Succeeds());
}

TEST_F(PostgresFailure, HealthRecoversWhenAllTablesArePublished) {
  database_.Sql("CREATE PUBLICATION everything FOR ALL TABLES");
  database_.Crash();
  ASSERT_TRUE(HealthBecomes(false));
  database_.Start();
  EXPECT_TRUE(HealthBecomes(true));
}

TEST_F(PostgresFailure, HealthIsDownForAsLongAsATableIsLocked) {
  std::unique_ptr<Process> lock = database_.Hold("BEGIN; LOCK tictactoe_entries IN SHARE MODE");
  for (int i = 0; i < 2; ++i) EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_TRUE(HealthBecomes(false));
  EXPECT_THAT(server_.log(), testing::Not(testing::HasSubstr("store_up")));
  lock.reset();
  EXPECT_TRUE(HealthBecomes(true));
  EXPECT_THAT(Move(1), Succeeds());
}

TEST_F(PostgresFailure, TablesInALaterSchemaAreUsedWithAWarning) {
  EXPECT_THAT(server_.log(), testing::Not(testing::HasSubstr("store_schema")));
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  database_.Sql(
      "CREATE SCHEMA staging; ALTER ROLE referee SET search_path = staging, public;"
      "DROP TABLE tictactoe_games, tictactoe_entries, tictactoe_labels, tictactoe_probe, "
      "tictactoe_schema;" +
      ReadFile(COMPAT_FOLDER "/postgresql-1.sql"));
  ServerProcess second({database_.flag()});
  EXPECT_THAT(Caller(second.address()).Get("line"), Succeeds());
  second.Stop(SIGTERM);
  EXPECT_THAT(second.log(),
              testing::HasSubstr(R"(level=warning event=store_schema schema="public")"));
  EXPECT_EQ(database_.Sql("SELECT tablename FROM pg_tables WHERE schemaname = 'staging'"), "");
}

}  // namespace
}  // namespace tictactoe::test
