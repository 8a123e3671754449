#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "tests/service/store/store_failure.h"

namespace tictactoe::test {
namespace {

namespace fs = std::filesystem;

class SqliteFailure : public StoreFailure {
 protected:
  SqliteFailure() : StoreFailure("sqlite") {}

  // A full disk that needs no privilege: the server's files can't grow past this size.
  void LimitFileSize(rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server_.pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }
};

TEST_F(SqliteFailure, AFullDiskRefusesMovesUntilThereIsRoom) {
  LimitFileSize(200'000);
  int next = 1;
  while (next < 10'000 && Move(next).ok()) ++next;
  EXPECT_THAT(Move(next), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(caller_.Play({DrawnGameMove("g", 100, next)}), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_TRUE(HealthBecomes(false));
  EXPECT_EQ(MovesShown(), next - 1);
  EXPECT_EQ(MovesStored(), next - 1);

  LimitFileSize(RLIM_INFINITY);
  EXPECT_TRUE(HealthBecomes(true));
  EXPECT_THAT(Move(next), Succeeds());
  EXPECT_EQ(MovesStored(), next);
}

class SqliteFileLoss : public SqliteFailure, public testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(, SqliteFileLoss,
                         testing::Values("Removed", "LogRemoved", "MovedOver", "CopiedOver"),
                         kNamedByParameter);

TEST_P(SqliteFileLoss, NoMoveIsAcknowledged) {
  const std::string file = database_.file(), backup = file + ".backup";
  database_.Sql("VACUUM INTO '" + backup + "'");
  ASSERT_THAT(Move(1), Succeeds());
  if (GetParam() == "Removed") fs::remove(file);
  if (GetParam() == "LogRemoved") fs::remove(file + "-wal");
  if (GetParam() == "MovedOver") fs::rename(backup, file);
  if (GetParam() == "CopiedOver") fs::copy(backup, file, fs::copy_options::overwrite_existing);
  ASSERT_THAT(Move(2), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(Move(1), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_THAT(caller_.Create(""), IsRefused("STORE_UNAVAILABLE"));
  EXPECT_TRUE(HealthBecomes(false));
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(server_.log(), "removed or replaced"); }));

  // What the log advises gives the backup, whole. With only its log removed, the file loses
  // nothing.
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  if (GetParam() == "Removed") fs::rename(backup, file);
  for (const char* suffix : {"-wal", "-shm"}) fs::remove(file + suffix);
  EXPECT_EQ(database_.Sql("PRAGMA integrity_check"), "ok\n");
  EXPECT_EQ(MovesStored(), GetParam() == "LogRemoved" ? 1 : 0);
}

TEST_F(SqliteFailure, AFileThatIsMovedAwayIsMissedWithNoCallAndCanBePutBack) {
  ASSERT_THAT(Move(1), Succeeds());
  fs::rename(database_.file(), database_.file() + ".away");
  ASSERT_TRUE(HealthBecomes(false));
  EXPECT_THAT(caller_.Get("g"), IsRefused("STORE_UNAVAILABLE"));
  fs::rename(database_.file() + ".away", database_.file());
  EXPECT_TRUE(HealthBecomes(true));
  EXPECT_THAT(Move(2), Succeeds());
  EXPECT_EQ(MovesStored(), 2);
}

TEST_F(SqliteFailure, TheLogShrinksAfterALongQuery) {
  constexpr uintmax_t kLimit = 64 << 20;
  const std::string log = database_.file() + "-wal";
  std::unique_ptr<Process> query = database_.Hold("BEGIN; SELECT count(*) FROM tictactoe_games");
  // This stands in for hours of moves.
  database_.Sql("PRAGMA synchronous = OFF; CREATE TABLE filler AS SELECT zeroblob(70000000)");
  // That may have kept the server from its file for too long.
  ASSERT_TRUE(Eventually([&] { return Move(1).ok(); }));
  ASSERT_GT(fs::file_size(log), kLimit);
  query.reset();
  EXPECT_TRUE(Eventually([&] { return fs::file_size(log) <= kLimit; }));
  EXPECT_EQ(MovesStored(), 1);
}

}  // namespace
}  // namespace tictactoe::test
