#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/server_context.h>

#include "service/api/admission.h"
#include "service/base/refusal.h"
#include "service/grpc/loop.h"
#include "service/telemetry/call_log.h"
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

// What the calls of one server share.
struct CallEnvironment {
  Backend backend;
  Gatekeeper gatekeeper;
  Budgets budgets;
  RawService service;
};

// Each accepts calls of `method` on `loop` until the server shuts down.
void AcceptUnaryCalls(CallEnvironment& environment, const Method& method, Loop& loop);
void AcceptWatchCalls(CallEnvironment& environment, const Method& method, Loop& loop);
void AcceptPlayCalls(CallEnvironment& environment, const Method& method, Loop& loop);

// What calls of every kind have. A call owns itself through whatever it is waiting for: a
// CompletionTag, a callback or a posted task. It is always destroyed on its loop.
class Call {
 public:
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

 protected:
  // `name` is for metrics and logs.
  Call(CallEnvironment& environment, const char* name, Loop& loop)
      : environment_(environment), loop_(loop), name_(name) {
    loop_.AddCall();
  }
  ~Call() { loop_.RemoveCall(); }

  void RecordArrival();
  // Counts and logs the outcome, and gives it in gRPC's form.
  grpc::Status RecordOutcome(const absl::Status& status, bool unary) const;
  // For --log-calls. The first keeps the id of the game that a message names, if it names one.
  void NoteGameOf(const Message& message);
  void WriteCallLine(absl::string_view game_id, absl::string_view outcome) const;

  // These give Admission what gRPC has received. The first also refuses calls during a shutdown.
  absl::Status Authenticate(Admission& admission);
  void Admit(Admission& admission, Message& request, StatusCallback done);
  CallContext ContextFor(const Admission& admission, StatusCallback done) const {
    return {environment_.backend, context_.deadline(), admission.access_check(), std::move(done),
            admission.share()};
  }

  absl::Status CheckKeyStillHolds() const;

  // The gateway takes replies at once, and holds them in a budget of its own. Call it before the
  // first.
  void TellGatewayOfShare(const Admission& admission);

  // Consumes request_bytes_.
  bool Parse(Message& request);

  CallEnvironment& environment_;
  Loop& loop_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_bytes_;

 private:
  // Empty if the call has no such header.
  absl::string_view Header(const char* name) const;
  std::string Peer() const;

  const char* const name_;
  std::chrono::steady_clock::time_point arrival_;
  std::shared_ptr<const KeyHolder> key_;  // Null if the call bears none.
  std::string game_id_;
};

}  // namespace tictactoe::service
