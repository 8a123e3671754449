#pragma once

#include <memory>
#include <string>

#include "tests/support/process.h"

namespace tictactoe::test {

// The kinds of store, for parameterised tests.
inline const std::string kAllStores[] = {"memory", "sqlite", "postgresql"};
inline const std::string kDurableStores[] = {"sqlite", "postgresql"};

inline constexpr auto kNamedByParameter = [](const auto& test) { return test.param; };

// A real, empty database of its own. For "postgresql" that is a whole scratch server on loopback,
// run as `nobody` if the test runs as root.
class TestDatabase {
 public:
  static constexpr char kPassword[] = "open-sesame-4711";

  explicit TestDatabase(std::string kind) : TestDatabase(std::move(kind), nullptr) {}
  ~TestDatabase();

  // For PostgreSQL. Returns a running standby, without which no commit is confirmed from now on.
  std::unique_ptr<TestDatabase> AddSynchronousStandby() const;

  // What --store takes.
  const std::string& location() const { return location_; }
  std::string flag() const { return "--store=" + location_; }
  // PostgreSQL's HOST:PORT, and its location for a caller that goes through a proxy to that.
  std::string address() const { return "127.0.0.1:" + port_; }
  std::string LocationThrough(const std::string& proxy_address) const;
  // SQLite's file.
  std::string file() const { return folder_.PathOf("games.db"); }

  // Runs SQL in the database's own shell, as a user would, and returns the rows as `a|b` lines.
  // Throws if it fails.
  std::string Sql(const std::string& script) const;

  // A shell that has run the script and stays open, with any transaction, until it is destroyed.
  std::unique_ptr<Process> Hold(const std::string& script) const;

  // For PostgreSQL. Crash ends it without a checkpoint, and Start returns when it is ready.
  void Crash();
  void Start();

 private:
  friend class Pooler;

  TestDatabase(std::string kind, const TestDatabase* primary);
  Command Shell(const std::string& script) const;

  const std::string kind_;
  ScratchFolder folder_;
  std::string location_;
  std::string port_;
  std::unique_ptr<Process> postgres_;
};

// PgBouncer in transaction mode, with one connection to a PostgreSQL database.
class Pooler {
 public:
  explicit Pooler(const TestDatabase& database);

  const std::string& location() const { return location_; }
  std::string Sql(const std::string& script) const;

 private:
  ScratchFolder folder_;
  std::string location_;
  std::unique_ptr<Process> process_;
};

}  // namespace tictactoe::test
