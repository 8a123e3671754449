#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/server_context.h>

#include "service/api/admission.h"
#include "service/base/refusal.h"
#include "service/grpc/loop.h"
#include "service/grpc/server.h"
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
  LoggedCalls logged_calls;
  RawService service;
  std::atomic<bool> draining = false;  // The server is shutting down.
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
  Call(CallEnvironment& environment, const Method& method, Loop& loop)
      : Call(environment, method.name, loop) {
    method_ = &method;
    admission_.emplace(method, environment.gatekeeper, environment.budgets);
  }
  // For a call that is not GameService's, and so has no method or admission.
  Call(CallEnvironment& environment, const char* name, Loop& loop)
      : environment_(environment), loop_(loop), name_(name) {
    loop_.AddCall();
  }

 protected:
  ~Call() { loop_.RemoveCall(); }

  void RecordArrival();
  bool LogsAnyCalls() const { return environment_.logged_calls != LoggedCalls::kNone; }
  // Counts and logs the outcome, and gives it in gRPC's form.
  grpc::Status RecordOutcome(const absl::Status& status, bool unary) const;
  // Keeps, for --log-calls, the id of the game that a message names, if it names one.
  void NoteGameOf(const Message& message);
  void WriteCallLine(absl::string_view game_id, absl::string_view outcome) const;

  // Gives Admission the credentials, and refuses a call that comes during a shutdown.
  absl::Status Identify();
  // Gives Admission the request's bytes.
  void Admit(Message& request, StatusCallback done);
  CallContext ContextFor(StatusCallback done) const {
    return {environment_.backend, admission_->access_check(), std::move(done),
            admission_->priority(), caller_gone_.get_token()};
  }
  // The gateway takes replies at once, and holds them in a budget of its own. This must come before
  // the first reply.
  void TellGatewayOfPriority();

  // Consumes request_bytes_.
  bool Parse(Message& request);

  CallEnvironment& environment_;
  Loop& loop_;
  const Method* method_ = nullptr;
  std::optional<Admission> admission_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_bytes_;
  // Has a state only if the method stops_with_caller().
  std::stop_source caller_gone_{std::nostopstate};

 private:
  // Empty if the call has no such header.
  absl::string_view Header(const char* name) const;
  std::string Peer() const;

  const char* const name_;
  std::chrono::steady_clock::time_point arrival_;
  std::string game_id_;
};

}  // namespace tictactoe::service
