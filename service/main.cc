#include <csignal>
#include <cstdlib>
#include <iostream>

#include "absl/synchronization/mutex.h"
#include "service/flags.h"
#include "service/rpc/server.h"
#include "service/sessions/referee.h"
#include "service/store/open_store.h"

namespace tictactoe::service {
namespace {

absl::Status ServeUntilSignalled(const Flags& flags) {
  // Blocked before any thread starts, so that only sigtimedwait sees them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  absl::StatusOr<std::unique_ptr<Store>> store = OpenStore(flags.store, flags.referee.max_games);
  if (!store.ok()) return store.status();
  Referee referee(*std::move(store), flags.referee);
  const absl::StatusOr<std::unique_ptr<Server>> server = Server::Start(flags.server, referee);
  if (!server.ok()) return server.status();
  std::cout << "listening on " << (*server)->address() << std::endl;

  const timespec health_period{.tv_nsec = 20'000'000};
  for (bool serving = true; sigtimedwait(&stop_signals, nullptr, &health_period) < 0;) {
    const absl::Status health = referee.health();
    if (health.ok() == std::exchange(serving, health.ok())) continue;
    (*server)->SetServing(serving);
    std::cerr << "store: " << health << "\n";
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace tictactoe::service

int main(int argc, char** argv) {
  // Debian's Abseil leaves this on, which makes each of gRPC's locks take microseconds.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // The server reports gRPC's failures itself, in plain words.
  setenv("GRPC_VERBOSITY", "NONE", /*overwrite=*/0);
  // A closed pipe or a file at its size limit is an error to handle, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  const auto flags = tictactoe::service::ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&flags)) return *exit_status;
  const absl::Status status = tictactoe::service::ServeUntilSignalled(std::get<0>(flags));
  if (!status.ok()) std::cerr << "tictactoe-server: " << status.message() << "\n";
  return status.ok() ? EXIT_SUCCESS : EXIT_FAILURE;
}
