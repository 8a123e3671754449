#pragma once

#include <grpcpp/server_context.h>

#include <memory>

#include "service/api/handlers.h"
#include "service/auth/gatekeeper.h"
#include "service/base/budget.h"
#include "service/base/refusal.h"
#include "service/grpc/loop.h"
#include "service/telemetry/metrics.h"
#include "tictactoe/v1/game_service.grpc.pb.h"

namespace tictactoe::service {

// GameService with its requests left as bytes. gRPC would report one that doesn't parse as an
// internal error or, in a stream, as a clean end.
class RawService : public v1::GameService::AsyncService {
 public:
  using Service::RequestAsyncBidiStreaming;
  using Service::RequestAsyncServerStreaming;
  using Service::RequestAsyncUnary;
};

class Health;

// What bounds a server's memory, however much its callers send and however little they read.
struct Budgets {
  // A reply up to this size is covered by its call's share of `work`.
  static constexpr int64_t kSmallReplyBytes = 16 << 10;

  explicit Budgets(int max_streams)
      : streams(max_streams), unproven_streams((max_streams + 1) / 2) {}

  Budget streams;
  // Play streams whose token has yet to be proved. They count as streams too.
  Budget unproven_streams;
  // Requests that have not been answered: 1 each, and 1 more for each KiB.
  Budget work{16'384};
  // Bytes of larger replies that callers have not taken: those of reads, and those of Play.
  Budget large_replies{256 << 20};
  Budget large_play_replies{256 << 20};
};

// One RPC, as served on one loop.
struct Endpoint {
  const char* name;
  int method_index;
  Loop& loop;
  RawService& service;
  Health& health;
  Gatekeeper& gatekeeper;
  Budgets& budgets;
  Handlers& handlers;
  Metrics* metrics;  // Null when they are off.
};

// What calls of every kind have. A call owns itself through whatever it is waiting for: an
// CompletionTag, a handler's callback or a posted task. It is always destroyed on its loop.
class Call {
 public:
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

 protected:
  explicit Call(const Endpoint& endpoint) : endpoint_(endpoint) { loop().AddCall(); }
  ~Call() { loop().RemoveCall(); }

  Loop& loop() const { return endpoint_.loop; }

  // First of all, as the call arrives: learns who is calling, and whether the server is open.
  absl::Status Greet();
  void NoteArrival();

  // Every request passes through here on its way to a handler. It turns request_bytes_ into
  // `request`, and tells `proceed` whether the server takes it on from this caller. `proceed` runs
  // once, on any thread, and must own the call.
  template <typename RequestMessage, typename Proceed>
  void Admit(RequestMessage& request, Proceed proceed) {
    const absl::Status status = TakeOn(request, std::is_same_v<RequestMessage, v1::PlayRequest>);
    if (!status.ok() || !seat_caller_) return proceed(status);
    endpoint_.gatekeeper.Admit(*seat_caller_, AccessOf(request), std::move(proceed));
  }

  // Frees a request that has been served. However large it was, the call then counts as one.
  void Release(google::protobuf::Message& request);

  CallContext terms() const {
    return {context_.deadline(), seat_caller_ ? &seat_caller_->guard : nullptr};
  }

  // Last of all: counts and logs the outcome, and gives it in gRPC's form.
  grpc::Status Conclude(const absl::Status& status) const;

  const Endpoint& endpoint_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_bytes_;
  std::unique_ptr<SeatCaller> seat_caller_;  // Null for a caller who may do anything.
  Budget::Loan work_;

 private:
  absl::Status TakeOn(google::protobuf::Message& request, bool batch);

  std::chrono::steady_clock::time_point arrival_;
};

}  // namespace tictactoe::service
