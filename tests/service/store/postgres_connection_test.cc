#include "service/store/postgres/postgres_connection.h"

#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

constexpr char kCountPrepared[] = "SELECT count(*) FROM pg_prepared_statements";

PostgresConnection Connect(const std::string& url) {
  return PostgresConnection::Open(url, std::chrono::seconds(30)).value();
}

// Gives -1 if there is no answer.
int64_t AskPrepared(PostgresConnection& connection, const std::string& sql) {
  int64_t number = -1;
  EXPECT_THAT(connection.Prepare(sql), test::Succeeds());
  EXPECT_THAT(connection.Send(sql, {}, [&](const SqlRow& row) { number = row.Integer(0); }),
              test::Succeeds());
  connection.Receive().IgnoreError();
  return number;
}

TEST(PreparedStatement, IsMadeOnceAndNeverBehindAPooler) {
  const test::TestDatabase database("postgresql");
  const test::Pooler pooler(database);
  PostgresConnection direct = Connect(database.location());
  PostgresConnection pooled = Connect(pooler.location());
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(AskPrepared(direct, kCountPrepared), 1);
    EXPECT_EQ(AskPrepared(pooled, kCountPrepared), 0);
  }
}

TEST(PreparedStatement, IsMadeAgainIfAnErrorSkippedIt) {
  const test::TestDatabase database("postgresql");
  PostgresConnection connection = Connect(database.location());
  ASSERT_THAT(connection.Send("SELECT 1 / 0"), test::Succeeds());
  EXPECT_EQ(AskPrepared(connection, kCountPrepared), -1);
  EXPECT_EQ(AskPrepared(connection, kCountPrepared), 1);
}

TEST(PreparedStatement, IsPlannedAgainAfterAWhile) {
  const test::TestDatabase database("postgresql");
  // An immutable function is called as the statement is planned.
  database.Sql(
      "CREATE SEQUENCE plans; CREATE FUNCTION plan_number() RETURNS bigint IMMUTABLE"
      " LANGUAGE plpgsql AS $$BEGIN RETURN nextval('plans'); END$$");
  PostgresConnection connection = Connect(database.location());
  EXPECT_EQ(AskPrepared(connection, "SELECT plan_number()"), 1);
  EXPECT_TRUE(
      test::Eventually([&] { return AskPrepared(connection, "SELECT plan_number()") > 1; }));
}

}  // namespace
}  // namespace tictactoe::service
