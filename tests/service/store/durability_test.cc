#include <csignal>
#include <random>

#include "tests/service/store/checked_load.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/seed.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

class Durability : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, Durability, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(Durability, FiftyKillsUnderLoadLoseNothing) {
  const TestDatabase database(GetParam());
  // So few games are held that eviction and reloading are part of the load.
  ServerProcess server({database.flag(), "--max-games=2"});
  const CheckedLoad load({server.address()}, kSeed);
  std::mt19937 random(kSeed);
  for (int kill = 0; kill < 50 && !HasFailure(); ++kill) {
    load.AwaitMoves(1 + static_cast<int>(random() % 60));
    ASSERT_EQ(server.Stop(SIGKILL), 128 + SIGKILL);
    server.Start();
  }
}

}  // namespace
}  // namespace tictactoe::test
