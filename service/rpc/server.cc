#include "service/rpc/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <deque>

#include "service/rpc/play_call.h"
#include "service/rpc/unary_call.h"
#include "service/rpc/watch_call.h"

namespace tictactoe::service {
namespace {

constexpr int kMaxRequestBytes = 1 << 20;
constexpr std::chrono::seconds kShutdownGrace{3};

struct Rpc {
  const char* name;
  void (*accept)(const Endpoint&);
};

constexpr Rpc kRpcs[] = {
    {"CreateGame", UnaryCall<v1::CreateGameRequest, v1::CreateGameResponse>::Accept},
    {"Move", UnaryCall<v1::MoveRequest, v1::MoveResponse>::Accept},
    {"Play", PlayCall::Accept},
    {"WatchGame", WatchCall::Accept},
    {"GetGame", UnaryCall<v1::GetGameRequest, v1::GetGameResponse>::Accept},
    {"ListMoves", UnaryCall<v1::ListMovesRequest, v1::ListMovesResponse>::Accept},
    {"Resign", UnaryCall<v1::ResignRequest, v1::ResignResponse>::Accept},
    {"SuggestMove", UnaryCall<v1::SuggestMoveRequest, v1::SuggestMoveResponse>::Accept},
    {"ListGames", UnaryCall<v1::ListGamesRequest, v1::ListGamesResponse>::Accept},
    {"DeleteGame", UnaryCall<v1::DeleteGameRequest, v1::DeleteGameResponse>::Accept},
};

int MethodIndex(const Rpc& rpc) {
  return v1::MoveRequest::descriptor()->file()->service(0)->FindMethodByName(rpc.name)->index();
}

class GrpcServer final : public Server {
 public:
  GrpcServer(const ServerOptions& options, Referee& referee)
      : bots_((options.threads + 1) / 2), handlers_(referee, bots_) {}

  ~GrpcServer() override {
    if (server_) {
      server_->GetHealthCheckService()->Shutdown();
      for (Loop& loop : loops_) loop.Drain();
      bots_.Close();
      server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
    }
  }

  absl::Status Listen(const ServerOptions& options) {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();

    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(options.listen, grpc::InsecureServerCredentials(), &port);
    // Otherwise a second server would silently share the port, and get half of the calls.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
    builder.RegisterService(&service_);
    for (int i = 0; i < options.threads; ++i) loops_.emplace_back(builder.AddCompletionQueue());
    server_ = builder.BuildAndStart();
    if (!server_) {
      return absl::UnavailableError(absl::StrCat(
          "can't listen on ", options.listen, ": the port is in use, or the host isn't this one"));
    }
    address_ = absl::StrCat(options.listen.substr(0, options.listen.rfind(':')), ":", port);
    server_->GetHealthCheckService()->SetServingStatus(v1::GameService::service_full_name(), true);
    AcceptCalls();
    return absl::OkStatus();
  }

  std::string address() const override { return address_; }

  void SetServing(bool serving) override {
    server_->GetHealthCheckService()->SetServingStatus(serving);
  }

 private:
  void AcceptCalls() {
    for (Loop& loop : loops_) {
      for (const Rpc& rpc : kRpcs) {
        endpoints_.push_back({service_, MethodIndex(rpc), loop, handlers_});
        loop.Post([&rpc, &endpoint = endpoints_.back()] { rpc.accept(endpoint); });
      }
    }
  }

  BotPool bots_;
  Handlers handlers_;
  RawService service_;
  std::deque<Endpoint> endpoints_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
  std::deque<Loop> loops_;  // Last, so that the calls are gone before anything that they use.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Referee& referee) {
  auto server = std::make_unique<GrpcServer>(options, referee);
  if (absl::Status status = server->Listen(options); !status.ok()) return status;
  return server;
}

}  // namespace tictactoe::service
