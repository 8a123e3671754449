#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>

#include "absl/synchronization/mutex.h"

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  std::signal(SIGPIPE, SIG_IGN);
  // Property tests repeat from run to run. Set RC_PARAMS to try other seeds.
  setenv("RC_PARAMS", "seed=348 max_success=200", /*overwrite=*/0);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
