#include <gtest/gtest.h>

#include <csignal>
#include <random>

#include "tests/service/store/checked_load.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/seed.h"
#include "tests/support/server_process.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

TEST(Replicas, AgreeWhileTheyAreKilledAndPostgresRestarts) {
  TestDatabase database("postgresql");
  // The replica behind this has several commits in flight.
  const FaultyProxy distance(database.address(), std::chrono::milliseconds(5));
  ServerProcess replicas[] = {
      ServerProcess({database.flag()}),
      ServerProcess({"--store=" + database.LocationThrough(distance.address())}),
      ServerProcess({database.flag(), "--max-games=2"})};
  const CheckedLoad load({replicas[0].address(), replicas[1].address(), replicas[2].address()},
                         kSeed);
  std::mt19937 random(kSeed);
  for (int round = 1; round <= 15 && !HasFailure(); ++round) {
    load.AwaitMoves(1 + static_cast<int>(random() % 200));
    ServerProcess& victim = replicas[random() % 3];
    ASSERT_EQ(victim.Stop(SIGKILL), 128 + SIGKILL);
    load.AwaitMoves(20);
    if (round % 5 == 0) {
      database.Crash();
      database.Start();
    }
    victim.Start();
  }
  load.AwaitMoves(100);
}

}  // namespace
}  // namespace tictactoe::test
