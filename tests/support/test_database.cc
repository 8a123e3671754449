#include "tests/support/test_database.h"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "tests/support/eventually.h"
#include "tests/support/server_process.h"

namespace tictactoe::test {
namespace {

constexpr int kNobody = 65534;

// Debian keeps PostgreSQL's server programs off the PATH.
Command Postgres(const std::string& program, std::vector<std::string> arguments) {
  const std::string debian = "/usr/lib/postgresql/15/bin/" + program;
  arguments.insert(arguments.begin(), std::filesystem::exists(debian) ? debian : program);
  return {arguments};
}

// PostgreSQL refuses to run as root.
Command Unprivileged(Command command) {
  if (geteuid() != 0) return command;
  const std::string id = std::to_string(kNobody);
  command.arguments.insert(command.arguments.begin(), {"setpriv", "--reuid", id, "--regid", id,
                                                       "--clear-groups", "--pdeathsig", "QUIT"});
  return command;
}

std::string OutputOf(const Command& command) {
  const Finished run = RunToEnd(command);
  if (run.exit_status != 0) {
    throw std::runtime_error(command.arguments[0] + " failed or is missing: " + run.errors);
  }
  return run.output;
}

void HandToPostgres(const std::string& folder) {
  if (geteuid() == 0) OutputOf({{"chown", "-R", std::to_string(kNobody), folder}});
}

// initdb takes longer than most tests, so its work is kept beside the test programs.
std::string ArchiveOfEmptyCluster() {
  std::string archive = BuiltProgram("empty-postgres-cluster.tar");
  if (std::filesystem::exists(archive)) return archive;
  const ScratchFolder folder;
  const std::string password_file = folder.Write("password", TestDatabase::kPassword);
  HandToPostgres(folder.path());
  OutputOf(Unprivileged(Postgres(
      "initdb", {"--no-sync", "--username=referee", "--auth=password", "--pwfile=" + password_file,
                 "--encoding=UTF8", "--locale=C", "--wal-segsize=1", folder.PathOf("data")})));
  // Another test may be doing the same, and must never see half an archive.
  const std::string unfinished = archive + std::to_string(getpid());
  // The two template databases are most of the files, and no test creates a database.
  OutputOf({{"tar", "-cf", unfinished, "--exclude=data/base/[14]/*", "-C", folder.path(), "data"}});
  std::filesystem::rename(unfinished, archive);
  return archive;
}

}  // namespace

TestDatabase::TestDatabase(std::string kind, const TestDatabase* primary)
    : kind_(std::move(kind)), location_(kind_) {
  if (kind_ == "sqlite") location_ = "sqlite:" + file();
  if (kind_ != "postgresql") return;
  port_ = std::to_string(FreePort());
  location_ = LocationThrough(address());
  if (primary) {
    HandToPostgres(folder_.path());
    OutputOf(Unprivileged(
        Postgres("pg_basebackup",
                 {"--no-sync", "--checkpoint=fast", "--write-recovery-conf",
                  "--dbname=" + primary->location(), "--pgdata=" + folder_.PathOf("data")})));
  } else {
    OutputOf({{"tar", "-xf", ArchiveOfEmptyCluster(), "-C", folder_.path()}});
    HandToPostgres(folder_.path());
  }
  Start();
}

TestDatabase::~TestDatabase() {
  if (postgres_) Crash();
}

std::unique_ptr<TestDatabase> TestDatabase::AddSynchronousStandby() const {
  std::unique_ptr<TestDatabase> standby(new TestDatabase(kind_, this));
  Sql("ALTER SYSTEM SET synchronous_standby_names = '*'; SELECT pg_reload_conf()");
  if (!Eventually([&] { return Sql("SELECT sync_state FROM pg_stat_replication") == "sync\n"; }))
    throw std::runtime_error("the standby didn't connect");
  return standby;
}

std::string TestDatabase::LocationThrough(const std::string& proxy_address) const {
  return "postgresql://referee:" + std::string(kPassword) + "@" + proxy_address + "/postgres";
}

std::string TestDatabase::Sql(const std::string& script) const { return OutputOf(Shell(script)); }

std::unique_ptr<Process> TestDatabase::Hold(const std::string& script) const {
  // Each says that it is ready, and then waits to open a pipe that nobody writes to.
  const std::string pipe = folder_.PathOf("silent");
  mkfifo(pipe.c_str(), 0600);
  const char* say =
      kind_ == "sqlite" ? ".output stderr\n.print ready\n.import " : "\\warn ready\n\\include ";
  auto shell = std::make_unique<Process>(
      Shell(script + ";\n" + say + pipe + (kind_ == "sqlite" ? " unused\n" : "\n")));
  if (!Eventually([&] { return !shell->errors().empty(); }) || !shell->errors().starts_with("r"))
    throw std::runtime_error("the shell failed: " + shell->errors());
  return shell;
}

Command TestDatabase::Shell(const std::string& script) const {
  Command shell{{"sqlite3", "-bail", "-cmd", ".timeout 5000", file()}};
  if (kind_ == "postgresql") shell = Postgres("psql", {"-XAtq", "-vON_ERROR_STOP=1", location_});
  shell.input = script;
  return shell;
}

void TestDatabase::Crash() {
  postgres_->Signal(SIGQUIT);
  postgres_->Wait();
  postgres_.reset();
}

void TestDatabase::Start() {
  postgres_ = std::make_unique<Process>(Unprivileged(Postgres(
      "postgres", {"-D", folder_.PathOf("data"), "-h", "127.0.0.1", "-p", port_, "-k", ""})));
  const auto ready = [&] { return postgres_->errors().find("is ready to") != std::string::npos; };
  if (!Eventually([&] { return ready() || !postgres_->Running(); }) || !ready()) {
    throw std::runtime_error("PostgreSQL didn't start: " + postgres_->errors());
  }
}

Pooler::Pooler(const TestDatabase& database) {
  const std::string port = std::to_string(FreePort());
  location_ = "postgresql://referee@127.0.0.1:" + port + "/postgres";
  const std::string settings = folder_.Write(
      "pgbouncer.ini",
      "[databases]\npostgres = host=127.0.0.1 user=referee port=" + database.port_ +
          " password=" + TestDatabase::kPassword +
          "\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = " + port +
          "\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n");
  chmod(folder_.path().c_str(), 0755);
  chmod(settings.c_str(), 0644);
  process_ = std::make_unique<Process>(Unprivileged({{"/usr/sbin/pgbouncer", settings}}));
  const auto ready = [&] { return process_->errors().find("process up") != std::string::npos; };
  if (!Eventually([&] { return ready() || !process_->Running(); }) || !ready())
    throw std::runtime_error("PgBouncer didn't start: " + process_->errors());
}

std::string Pooler::Sql(const std::string& script) const {
  return OutputOf(Postgres("psql", {"-XAtq", "--command=" + script, location_}));
}

}  // namespace tictactoe::test
