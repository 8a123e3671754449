// The floor: the server's gRPC API, threads and flow control, with replies of the same shape and
// no work behind them. Its one flag is --listen=HOST:PORT.

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <sched.h>

#include <iostream>
#include <thread>

#include "absl/synchronization/mutex.h"
#include "tictactoe/v1/game_service.grpc.pb.h"

namespace tictactoe::bench {
namespace {

v1::GameService::AsyncService service;

void Echo(const v1::MoveRequest& move, v1::GameStatus* status) {
  status->set_state(v1::GAME_STATE_IN_PROGRESS);
  status->set_next_player(3 - move.player());
  status->set_move_count(move.move_number());
}

struct Call {
  virtual ~Call() = default;
  virtual void Proceed(bool ok) = 0;

  grpc::ServerContext context;
};

class MoveCall final : Call {
 public:
  explicit MoveCall(grpc::ServerCompletionQueue* queue) : queue_(queue) {
    service.RequestMove(&context, &request_, &responder_, queue, queue, this);
  }

  void Proceed(bool ok) override {
    if (!ok || std::exchange(answered_, true)) return delete this;
    new MoveCall(queue_);
    v1::MoveResponse response;
    Echo(request_, response.mutable_status());
    responder_.Finish(response, grpc::Status::OK, this);
  }

 private:
  grpc::ServerCompletionQueue* queue_;
  grpc::ServerAsyncResponseWriter<v1::MoveResponse> responder_{&context};
  v1::MoveRequest request_;
  bool answered_ = false;
};

class PlayCall final : Call {
 public:
  explicit PlayCall(grpc::ServerCompletionQueue* queue) : queue_(queue) {
    service.RequestPlay(&context, &stream_, queue, queue, this);
  }

  void Proceed(bool ok) override {
    if (step_ == kFinishing || (step_ == kArriving && !ok)) return delete this;
    if (step_ == kArriving) new PlayCall(queue_);
    step_ = !ok ? kFinishing : step_ == kReading ? kWriting : kReading;
    if (step_ == kFinishing) return stream_.Finish(grpc::Status::OK, this);
    if (step_ == kReading) return stream_.Read(&request_, this);
    google::protobuf::ArenaOptions blocks;
    blocks.start_block_size = 2 << 10;
    blocks.max_block_size = 32 << 10;
    google::protobuf::Arena arena(blocks);
    auto* response = v1::PlayResponse::default_instance().New(&arena);
    for (const v1::MoveRequest& move : request_.moves()) {
      Echo(move, response->add_results()->mutable_status());
    }
    stream_.Write(*response, this);
  }

 private:
  grpc::ServerCompletionQueue* queue_;
  grpc::ServerAsyncReaderWriter<v1::PlayResponse, v1::PlayRequest> stream_{&context};
  v1::PlayRequest request_;
  enum { kArriving, kReading, kWriting, kFinishing } step_ = kArriving;
};

void Serve(grpc::ServerCompletionQueue* queue) {
  new MoveCall(queue);
  new PlayCall(queue);
  void* tag = nullptr;
  for (bool ok = false; queue->Next(&tag, &ok);) static_cast<Call*>(tag)->Proceed(ok);
}

}  // namespace
}  // namespace tictactoe::bench

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const std::string flag = argc > 1 ? argv[1] : "";
  const std::string address = flag.substr(flag.find('=') + 1);
  grpc::ServerBuilder builder;
  builder.AddListeningPort(address, grpc::InsecureServerCredentials());
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.RegisterService(&tictactoe::bench::service);
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof(cpus), &cpus);
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues(CPU_COUNT(&cpus));
  for (auto& queue : queues) queue = builder.AddCompletionQueue();
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (!server) return 1;
  std::vector<std::jthread> threads;
  for (const auto& queue : queues) threads.emplace_back(tictactoe::bench::Serve, queue.get());
  std::cout << "listening on " << address << std::endl;
}
