#include <malloc.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "service/base/status_macros.h"
#include "service/flags.h"
#include "service/grpc/acceptor.h"
#include "service/grpc/server.h"
#include "service/housekeeping/bot_players.h"
#include "service/housekeeping/housekeeper.h"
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
std::atomic<bool> reload_wanted = false;

// Must be called before any other thread starts, so that only its own thread sees the signals.
void HandleSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGHUP);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    for (int signal = 0; sigwait(&signals, &signal) == 0 && signal == SIGHUP;) reload_wanted = true;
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
  // Large replies pass from thread to thread. By default each thread's heap would keep the memory
  // of the most that it ever held, which together is several times their budget.
  mallopt(M_MMAP_THRESHOLD, 256 << 10);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
  HandleSignals();
}

// `http` is empty if there is no gateway.
void ReportStart(const Flags& flags, const std::string& address, const std::string& http) {
  Log(LogLevel::kInfo, "started",
      {{"address", address},
       {"http", http},
       {"metrics", flags.metrics_listen},
       {"store", DescribeStore(flags.store)}});
  std::cout << "listening on " + address + "\n" +
                   (http.empty() ? "" : "serving HTTP on " + http + "\n")
            << std::flush;
}

void ReportReload(absl::string_view what, const absl::Status& status) {
  if (status.ok()) return Log(LogLevel::kInfo, "reloaded", {{"files", what}});
  Log(LogLevel::kError, "reload_failed", {{"files", what}, {"cause", status.message()}});
}

// Each on its own, so that a bad certificate can't keep a key from being withdrawn.
void Reload(const SecretFiles& files, Server& server, Gateway* gateway) {
  if (!files.api_keys.empty()) {
    const absl::StatusOr<ApiKeys> keys = files.ReadApiKeys();
    if (keys.ok()) server.ReplaceKeys(*keys);
    ReportReload("keys", keys.status());
  }
  if (!files.tls_certificate.empty()) {
    const absl::StatusOr<Tls> tls = files.ReadTls();
    const absl::Status status = tls.ok() && gateway ? gateway->ReplaceTls(*tls) : tls.status();
    if (status.ok()) server.ReplaceTls(*tls);
    ReportReload("tls", status);
  }
}

void TendUntilStopped(const SecretFiles& files, const Referee& referee, Server& server,
                      Gateway* gateway) {
  for (bool serving = true; phase == Phase::kServing; std::this_thread::sleep_for(kHealthPeriod)) {
    if (reload_wanted.exchange(false)) Reload(files, server, gateway);
    const absl::Status health = referee.store().health();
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
  StoreOptions store_options{.max_games = flags.sessions.max_games,
                             .notifies = flags.store_notifications};
  if (metrics) store_options.on_commit = std::bind_front(&Metrics::CountCommit, metrics.get());
  ASSIGN_OR_RETURN(std::unique_ptr<Store> store, OpenStore(flags.store, store_options));
  Referee referee(std::move(store), flags.sessions);
  // The addresses are tried first, because the heartbeats of a server that keeps failing to start
  // would hide an outage. Nor would the metrics library say why it can't listen.
  for (const std::string& address :
       {flags.server.listen, flags.http.listen, flags.metrics_listen}) {
    if (!address.empty()) RETURN_IF_ERROR(Acceptor::Listen(address).status());
  }
  const Housekeeper housekeeper(referee.sessions(), flags.expire_after);
  BotPlayers bots(referee.sessions(), flags.server.search_threads(), metrics.get());
  ASSIGN_OR_RETURN(const auto server, Server::Start(flags.server, referee, metrics.get()));
  std::unique_ptr<Gateway> gateway;
  if (!flags.http.listen.empty()) {
    ASSIGN_OR_RETURN(gateway, Gateway::Start(flags.http, flags.server, *server, metrics.get()));
  }
  std::shared_ptr<void> metrics_server;
  if (metrics) {
    const auto read_gauges = [&] {
      return Metrics::GaugeValues{static_cast<double>(referee.games_in_memory()),
                                  static_cast<double>(server->open_streams()),
                                  static_cast<double>(referee.sessions().bot_turns.size()),
                                  referee.store().health().ok()};
    };
    ASSIGN_OR_RETURN(metrics_server, metrics->Expose(flags.metrics_listen, read_gauges));
  }

  phase = Phase::kServing;
  ReportStart(flags, server->address(), gateway ? gateway->address() : "");
  TendUntilStopped(flags.secret_files, referee, *server, gateway.get());
  Log(LogLevel::kInfo, "stopping");
  bots.Stop();
  referee.clock().Stop();
  server->Drain();  // While the gateway can still pass its answers on.
  return absl::OkStatus();
}

absl::Status Copy(const CopyFlags& flags) {
  ASSIGN_OR_RETURN(const int64_t games, CopyStore(flags.from, flags.to));
  std::cout << "copied " << games << (games == 1 ? " game\n" : " games\n");
  return absl::OkStatus();
}

int ExitStatusFor(const absl::Status& status) {
  if (status.ok()) return EXIT_SUCCESS;
  std::cerr << "tictactoe-server: " << status.message() << "\n";
  return absl::IsInvalidArgument(status) ? kBadUsage : EXIT_FAILURE;
}

int Main(int argc, char** argv) {
  if (argc > 1 && argv[1] == absl::string_view("copy")) {
    const auto flags = ParseCopyFlags(argc - 1, argv + 1);
    if (const int* exit_status = std::get_if<int>(&flags)) return *exit_status;
    return ExitStatusFor(Copy(std::get<CopyFlags>(flags)));
  }
  PrepareProcess();
  const auto flags = ParseFlags(argc, argv);
  if (const int* exit_status = std::get_if<int>(&flags)) return *exit_status;
  const absl::Status status = Serve(std::get<Flags>(flags));
  if (status.ok()) Log(LogLevel::kInfo, "stopped");
  return ExitStatusFor(status);
}

}  // namespace
}  // namespace tictactoe::service

int main(int argc, char** argv) { return tictactoe::service::Main(argc, argv); }
