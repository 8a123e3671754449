#include "service/grpc/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <cstdlib>
#include <deque>

#include "absl/synchronization/mutex.h"
#include "service/base/status_macros.h"
#include "service/grpc/acceptor.h"
#include "service/grpc/health_call.h"

#if GOOGLE_PROTOBUF_VERSION < 4022000
#include <google/protobuf/stubs/logging.h>
#endif

namespace tictactoe::service {
namespace {

using grpc::experimental::ExternalConnectionAcceptor;

constexpr int kMaxReflectionThreads = 32;
// How long a shutdown waits for calls to end, and then for their last bytes to reach the peers.
constexpr std::chrono::seconds kDrainTime{4};
constexpr std::chrono::milliseconds kFlushTime{300};

void SetTransport(const ServerOptions& options, grpc::ServerBuilder& builder) {
  // By default gRPC notices a vanished peer after two hours, and hangs up on one that pings.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument("grpc.http2.ping_timeout_ms", 20'000);  // As newer gRPC names it.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000);

  if (options.max_connection_age) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               static_cast<int>(options.max_connection_age->count()));
  }
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  // Bandwidth probing would let each stream that we've stopped reading buffer megabytes.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // The backstop for what gRPC holds before any of our code sees it.
  grpc::ResourceQuota quota;
  quota.Resize((size_t{1} << 30) + options.max_streams * (size_t{16} << 10));
  // Reflection is the one synchronous service, and takes a thread for each stream.
  quota.SetMaxThreads(kMaxReflectionThreads);
  builder.SetResourceQuota(quota);
}

class GrpcServer final : public Server {
 public:
  GrpcServer(const ServerOptions& options, Referee& referee, Metrics* metrics)
      : options_(options),
        keys_(options.api_keys),
        queries_(referee.sessions()),
        bots_(options.search_threads()),
        environment_{{referee, queries_, bots_, keys_, metrics},
                     Gatekeeper(keys_, referee),
                     Budgets(options.max_streams),
                     options.logged_calls} {}

  ~GrpcServer() override {
    if (!server_) return;
    Drain();
    acceptor_.reset();
    server_->Shutdown(std::chrono::system_clock::now() + kFlushTime);
  }

  void Drain() override {
    if (environment_.draining.exchange(true)) return;
    health_.serving = false;
    for (Loop& loop : loops_) loop.TellStreams(&Loop::Stream::OnShutdown);
    queries_.Close();
    bots_.Close();

    // gRPC's own wait would last to its deadline whenever an idle client is connected.
    const auto cut_off = std::chrono::steady_clock::now() + kDrainTime;
    while (environment_.budgets.calls_in_progress() > 0 &&
           std::chrono::steady_clock::now() < cut_off) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  Time now() const override { return environment_.backend.referee.clock().Now().time; }

  std::shared_ptr<grpc::Channel> InProcessChannel() override {
    return server_->InProcessChannel({});
  }

  Loop& NextLoop() override { return loops_[next_loop_++ % loops_.size()]; }

  absl::Status Listen() {
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    SetTransport(options_, builder);

    ASSIGN_OR_RETURN(acceptor_, Acceptor::Listen(options_.listen));
    const std::shared_ptr<ExternalConnectionAcceptor> handover =
        builder.experimental().AddExternalConnectionAcceptor(
            grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
            tls_.ForGrpc(options_.tls));
    builder.RegisterService(&environment_.service);
    builder.RegisterService(&health_);
    for (int i = 0; i < options_.threads; ++i) loops_.emplace_back(builder.AddCompletionQueue());
    server_ = builder.BuildAndStart();
    if (!server_) return absl::InternalError("gRPC can't start; GRPC_VERBOSITY=ERROR shows why");
    acceptor_->Start([handover](int listener, int connection) {
      ExternalConnectionAcceptor::NewConnectionParameters parameters{listener, connection};
      handover->HandleNewConnection(&parameters);
    });
    for (Loop& loop : loops_) loop.Post([this, &loop] { AcceptCalls(loop); });
    return absl::OkStatus();
  }

  std::string address() const override { return acceptor_->address(); }
  int64_t open_streams() const override { return environment_.budgets.streams.used(); }

  void ReplaceKeys(ApiKeys keys) override {
    keys_.Replace(std::move(keys));
    for (Loop& loop : loops_) loop.TellStreams(&Loop::Stream::OnKeysChanged);
  }

  void ReplaceTls(const Tls& tls) override { tls_.Replace(tls); }

  bool serving() const override { return health_.serving; }
  void SetServing(bool serving) override {
    health_.serving = serving;
    for (Loop& loop : loops_) loop.TellStreams(&Loop::Stream::OnHealthChanged);
  }

 private:
  void AcceptCalls(Loop& loop) {
    for (const Method& method : Methods()) {
      auto accept = method.is_stream() ? AcceptWatchCalls : AcceptUnaryCalls;
      if (method.descriptor.client_streaming()) accept = AcceptPlayCalls;
      accept(environment_, method, loop);
    }
    health_.AcceptCalls(environment_, loop);
  }

  const ServerOptions options_;
  KeyRing keys_;
  TlsCredentials tls_;
  Queries queries_;
  BotPool bots_;
  CallEnvironment environment_;
  Health health_;
  std::unique_ptr<Acceptor> acceptor_;
  std::unique_ptr<grpc::Server> server_;
  std::atomic<size_t> next_loop_ = 0;
  std::deque<Loop> loops_;  // Last, so that the calls are gone before anything that they use.
};

}  // namespace

void ConfigureGrpcLibraries() {
  // Debian's Abseil leaves this on, which makes each of gRPC's locks take microseconds.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // Any caller could fill the log through these libraries, and not in its format.
  setenv("GRPC_VERBOSITY", "NONE", /*overwrite=*/0);
#if GOOGLE_PROTOBUF_VERSION < 4022000
  google::protobuf::SetLogHandler(nullptr);
#endif
}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Referee& referee, Metrics* metrics) {
  auto server = std::make_unique<GrpcServer>(options, referee, metrics);
  RETURN_IF_ERROR(server->Listen());
  return server;
}

}  // namespace tictactoe::service
