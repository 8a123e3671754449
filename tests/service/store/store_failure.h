#pragma once

#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {

// A server with one game, g, on a database that the test is about to harm.
class StoreFailure : public testing::Test {
 protected:
  explicit StoreFailure(const std::string& kind) : database_(kind) {}

  void SetUp() override {
    ASSERT_THAT(caller_.Create("game_id: 'g' rules { rows: 100 }"), Succeeds());
  }

  absl::StatusOr<v1::GameStatus> Move(int number) {
    return caller_.Move(DrawnGameMove("g", 100, number));
  }
  int MovesShown() { return caller_.Get("g").value().game().status().move_count(); }
  int MovesStored() { return std::stoi(database_.Sql("SELECT count(*) FROM tictactoe_entries")); }
  bool HealthBecomes(bool serving) {
    return Eventually([&] { return caller_.Healthy() == serving; });
  }

  TestDatabase database_;
  ServerProcess server_{{database_.flag()}};
  Caller caller_{server_.address()};
};

}  // namespace tictactoe::test
