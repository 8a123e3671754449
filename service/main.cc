#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "service/flags.h"
#include "service/grpc/server.h"
#include "service/sessions/referee.h"
#include "service/store/open_store.h"
#include "service/telemetry/log.h"
#include "service/telemetry/metrics.h"

namespace tictactoe::service {
namespace {

constexpr std::chrono::milliseconds kHealthPeriod{20};
constexpr std::chrono::seconds kLongestShutdown{9};

enum class Phase { kStarting, kServing, kStopping };
std::atomic<Phase> phase = Phase::kStarting;

// Call it before any other thread starts, so that only its own sees the signals.
void StopOnSignal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int signal = 0;
    sigwait(&signals, &signal);
    // A database that hangs must not hold up the exit. Whatever was acknowledged is committed.
    if (phase.exchange(Phase::kStopping) == Phase::kServing) {
      std::this_thread::sleep_for(kLongestShutdown);
    }
    std::_Exit(EXIT_SUCCESS);
  }).detach();
}

void PrepareProcess() {
  ConfigureGrpcLibraries();
  // A closed pipe or a file at its size limit is an error to handle, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Each connection takes a descriptor, and the usual soft limit is only 1,024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  StopOnSignal();
}

// `http` is empty if there is no gateway.
void ReportStart(const Flags& flags, const std::string& address, const std::string& http) {
  Log(LogLevel::kInfo, "started",
      {{"address", address}, {"http", http}, {"metrics", flags.metrics_listen}});
  const auto is_local = [](const std::string& where) {
    return where.empty() || where.starts_with("127.") || where.starts_with("[::1]:") ||
           where.starts_with("localhost:");
  };
  if (flags.server.open() && !(is_local(address) && is_local(http))) {
    Log(LogLevel::kWarning, "open_server",
        {{"advice", "anyone who can reach this address may do anything: set --api-keys-file"}});
  }
  std::cout << "listening on " + address + "\n" +
                   (http.empty() ? "" : "serving HTTP on " + http + "\n")
            << std::flush;
}

void ReportHealthUntilSignalled(const Referee& referee, Server& server) {
  for (bool serving = true; phase == Phase::kServing; std::this_thread::sleep_for(kHealthPeriod)) {
    const absl::Status health = referee.health();
    if (health.ok() == std::exchange(serving, health.ok())) continue;
    server.SetServing(serving);
    if (serving) {
      Log(LogLevel::kInfo, "store_up");
    } else {
      Log(LogLevel::kError, "store_down", {{"cause", health.message()}});
    }
  }
}

absl::Status Serve(Flags flags) {
  SetLogLevel(flags.log_level);
  const std::unique_ptr<Metrics> metrics = flags.metrics_listen.empty() ? nullptr : Metrics::New();
  StoreOptions store_options{.max_games = flags.referee.max_games};
  if (metrics) store_options.on_commit = std::bind_front(&Metrics::CountCommit, metrics.get());
  auto store = OpenStore(flags.store, store_options);
  if (!store.ok()) return store.status();
  Referee referee(*std::move(store), flags.referee);
  const auto started = Server::Start(flags.server, referee, metrics.get());
  if (!started.ok()) return started.status();
  Server& server = **started;
  const auto gateway = flags.http.listen.empty()
                           ? nullptr
                           : Gateway::Start(flags.http, flags.server, server, metrics.get());
  if (!gateway.ok()) return gateway.status();

  const auto read_gauges = [&] {
    return Metrics::GaugeValues{static_cast<double>(referee.games_in_memory()),
                                static_cast<double>(server.open_streams()), referee.health().ok()};
  };
  const auto exposed = metrics ? metrics->Expose(flags.metrics_listen, read_gauges) : nullptr;
  if (!exposed.ok()) return exposed.status();

  phase = Phase::kServing;
  ReportStart(flags, server.address(), *gateway ? (*gateway)->address() : "");
  ReportHealthUntilSignalled(referee, server);
  Log(LogLevel::kInfo, "stopping");
  server.Drain();  // While the gateway can still pass its answers on.
  return absl::OkStatus();
}

}  // namespace
}  // namespace tictactoe::service

int main(int argc, char** argv) {
  tictactoe::service::PrepareProcess();
  const auto flags = tictactoe::service::ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&flags)) return *exit_status;
  const absl::Status status = tictactoe::service::Serve(std::get<0>(flags));
  if (!status.ok()) {
    std::cerr << "tictactoe-server: " << status.message() << "\n";
    return EXIT_FAILURE;
  }
  tictactoe::service::Log(tictactoe::service::LogLevel::kInfo, "stopped");
  return EXIT_SUCCESS;
}
