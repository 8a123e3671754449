#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tests/support/faulty_proxy.h"
#include "tests/support/server_process.h"
#include "tests/support/test_database.h"
#include "tictactoe/v1/game_service.grpc.pb.h"

namespace tictactoe::bench {

using Stub = v1::GameService::Stub;
using Stopwatch = std::chrono::steady_clock;

inline double SecondsSince(Stopwatch::time_point start) {
  return std::chrono::duration<double>(Stopwatch::now() - start).count();
}

// Ends the benchmark if it is false: a figure for wrong answers is worth nothing.
void Require(bool condition, absl::string_view what);

// A kind of store: PostgreSQL, behind a proxy that delays each direction by kDelay.
inline constexpr char kDistant[] = "distant postgresql";
inline constexpr std::chrono::milliseconds kDelay{5};

// A running server to measure: "floor", or the real one on a new store of that kind.
class Subject {
 public:
  explicit Subject(const std::string& kind, std::vector<std::string> flags = {},
                   const std::string& program = "tictactoe-server");
  ~Subject();

  bool is_floor() const { return !database_; }
  const test::TestDatabase& database() const { return *database_; }
  const test::ServerProcess& server() const { return *server_; }
  const std::string& address() const { return server_->address(); }

  // With nothing in memory.
  void Restart();

  // A connection of its own.
  std::unique_ptr<Stub> Connect() const;

  double CpuSeconds() const;
  double ResidentBytes() const;

 private:
  std::optional<test::TestDatabase> database_;
  std::optional<test::FaultyProxy> proxy_;
  std::optional<test::ServerProcess> server_;
};

}  // namespace tictactoe::bench
