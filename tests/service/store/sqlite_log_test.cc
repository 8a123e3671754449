// A SQLite file is served with its own write-ahead log, and with no other.

#include <csignal>
#include <filesystem>
#include <fstream>

#include "tests/service/store/store_failure.h"

namespace tictactoe::test {
namespace {

namespace fs = std::filesystem;

class SqliteLog : public StoreFailure {
 protected:
  SqliteLog() : StoreFailure("sqlite") {}

  void Play(int moves) {
    for (int i = 0; i < moves; ++i) ASSERT_THAT(Move(++played_), Succeeds());
  }
  void Start() {
    server_.Start();
    caller_ = Caller(server_.address());
  }
  void ExpectEveryMoveAfterAKill() {
    server_.Stop(SIGKILL);
    Start();
    EXPECT_EQ(MovesShown(), played_);
  }
  // Nothing for a file that isn't there.
  std::vector<std::optional<std::string>> Files() const {
    std::vector<std::optional<std::string>> files;
    for (const std::string& path : {file_, file_ + "-wal", file_ + "-shm"})
      files.push_back(fs::exists(path) ? std::optional(ReadFile(path)) : std::nullopt);
    return files;
  }
  void ExpectRefusalThatChangesNothing() {
    const auto before = Files();
    const std::string advice = "remove " + file_ + "-wal and " + file_ + "-shm";
    EXPECT_THAT(ServerComplaint({database_.flag()}), testing::HasSubstr(advice));
    const Finished copy = RunToEnd({{BuiltProgram("tictactoe-server"), "copy", "--from",
                                     database_.location(), "--to", "sqlite:new.db"}});
    EXPECT_THAT(copy.errors, testing::HasSubstr(fs::exists(file_) ? advice : "no such file"));
    EXPECT_TRUE(Files() == before);
  }

  const std::string file_ = database_.file();
  int played_ = 0;
};

TEST_F(SqliteLog, ACrashAtAnyPointBetweenCheckpointsLosesNothing) {
  for (int moves = 0; moves < 4; ++moves) {
    database_.Sql("PRAGMA wal_checkpoint");
    Play(moves);
    ExpectEveryMoveAfterAKill();
  }
}

TEST_F(SqliteLog, AUsersQueriesAndIndexesDoNotMakeItForeign) {
  Play(2);
  const std::unique_ptr<Process> query = database_.Hold("BEGIN; SELECT 1 FROM tictactoe_games");
  Play(2);
  database_.Sql("PRAGMA wal_checkpoint");  // The query lets it get only half way.
  Play(2);
  ExpectEveryMoveAfterAKill();
  query->Signal(SIGKILL);
  database_.Sql("PRAGMA wal_checkpoint(TRUNCATE); CREATE INDEX mine ON tictactoe_games (winner)");
  ExpectEveryMoveAfterAKill();
  database_.Sql("DROP INDEX mine; PRAGMA wal_checkpoint");
  Play(2);
  ExpectEveryMoveAfterAKill();
}

TEST_F(SqliteLog, AFrameThatACrashCutShortIsIgnored) {
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  database_.Hold("PRAGMA schema_version = 7").reset();
  // The log's one frame is the first page. The cookie in it is as wrong as the frame's checksum.
  std::fstream(file_ + "-wal").seekp(32 + 24 + 40) << "torn";
  Start();
  EXPECT_EQ(MovesShown(), 0);
}

TEST_F(SqliteLog, OneThatWasWrittenWithoutOurCookiesIsApplied) {
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  database_
      .Hold(
          "INSERT INTO tictactoe_entries VALUES (1, 1, 'move', 1, 0, 0, 1, NULL, NULL, NULL, NULL)")
      .reset();
  ASSERT_GT(fs::file_size(file_ + "-wal"), 0U);
  Start();
  EXPECT_EQ(MovesShown(), 1);
}

TEST_F(SqliteLog, IsKeptWhileItsFileIsAwayOrEmpty) {
  Play(3);
  server_.Stop(SIGKILL);
  fs::rename(file_, file_ + ".away");
  ExpectRefusalThatChangesNothing();
  std::ofstream(file_).close();
  ExpectRefusalThatChangesNothing();
  fs::rename(file_ + ".away", file_);
  Start();
  EXPECT_EQ(MovesShown(), 3);
}

TEST_F(SqliteLog, AnEarlierCopyOfItIsRefusedBesideTheFileThatWasClosed) {
  Play(3);
  const std::string earlier = ReadFile(file_ + "-wal");
  Play(3);
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  std::ofstream(file_ + "-wal") << earlier;
  ExpectRefusalThatChangesNothing();
}

TEST_F(SqliteLog, AQueryThatIsOpenAtTheStartOnlyDelaysTheNewCookie) {
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  const auto cookie_in_file = [&] { return ReadFile(file_).substr(40, 4); };
  fs::copy(file_, file_ + ".backup");
  const std::string before = cookie_in_file();
  std::unique_ptr<Process> query = database_.Hold("BEGIN; SELECT 1 FROM tictactoe_games");
  Start();
  query.reset();
  ASSERT_TRUE(Eventually([&] { return cookie_in_file() != before; }));
  Play(3);
  server_.Stop(SIGKILL);
  fs::copy(file_ + ".backup", file_, fs::copy_options::overwrite_existing);
  ExpectRefusalThatChangesNothing();
}

// The parameter is how the backup is made.
class SqliteRestore : public SqliteLog, public testing::WithParamInterface<std::string> {
 protected:
  // Leaves the server running, two moves on from the backup.
  void BackUp() {
    Play(3);
    if (GetParam() == "VacuumInto") database_.Sql("VACUUM INTO '" + backup_ + "'");
    if (GetParam() == "BackupCommand") database_.Sql(".backup " + backup_);
    if (GetParam() == "CopyAfterACheckpoint") {
      database_.Sql("PRAGMA wal_checkpoint");
      fs::copy(file_, backup_);
      Play(2);
      database_.Sql("PRAGMA wal_checkpoint");
    }
    if (GetParam() == "CopyWhileStopped" || GetParam() == "CopyThatWasServed") {
      ASSERT_EQ(server_.Stop(SIGTERM), 0);
      fs::copy(file_, backup_);
      if (GetParam() == "CopyThatWasServed") ServerProcess({"--store=sqlite:" + backup_});
      Start();
    }
    Play(2);
  }
  void CopyOver() { fs::copy(backup_, file_, fs::copy_options::overwrite_existing); }
  void ExpectRefusalAndThenTheBackup() {
    ExpectRefusalThatChangesNothing();
    for (const char* suffix : {"-wal", "-shm"}) fs::remove(file_ + suffix);
    Start();
    EXPECT_EQ(MovesShown(), 3);
    EXPECT_EQ(database_.Sql("PRAGMA integrity_check"), "ok\n");
  }

  const std::string backup_ = file_ + ".backup";
};

INSTANTIATE_TEST_SUITE_P(, SqliteRestore,
                         testing::Values("VacuumInto", "BackupCommand", "CopyAfterACheckpoint",
                                         "CopyWhileStopped", "CopyThatWasServed"),
                         kNamedByParameter);

TEST_P(SqliteRestore, AfterAKillIsRefusedUntilTheOldLogIsRemoved) {
  BackUp();
  server_.Stop(SIGKILL);
  CopyOver();
  ExpectRefusalAndThenTheBackup();
}

TEST_P(SqliteRestore, OverALiveFileStopsMovesAndIsRefusedAfterARestart) {
  BackUp();
  CopyOver();
  EXPECT_THAT(Move(played_ + 1), IsRefused("STORE_UNAVAILABLE"));
  ASSERT_EQ(server_.Stop(SIGTERM), 0);
  ExpectRefusalAndThenTheBackup();
}

}  // namespace
}  // namespace tictactoe::test
