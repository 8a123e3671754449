#include "client/lib/transport.h"

#include <google/protobuf/empty.pb.h>
#include <google/protobuf/wrappers.pb.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/lib/status_macros.h"
#include "tictactoe/v1/error_details.pb.h"

namespace tictactoe::client_internal {
namespace {

// Calling by name lets one code path serve every RPC, and health without its descriptors.
using Stub = grpc::TemplatedGenericStub<Message, Message>;

constexpr absl::Duration kMoment = absl::Milliseconds(100);

grpc::ChannelArguments ArgumentsFor(absl::string_view address, const ClientOptions& options) {
  grpc::ChannelArguments arguments;
  arguments.SetLoadBalancingPolicyName("round_robin");
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  // Despite its name, this is the time allowed for making a connection.
  const absl::Duration connect_timeout =
      std::clamp(options.attempt_timeout, absl::Seconds(1), absl::Seconds(20));
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS,
                   static_cast<int>(absl::ToInt64Milliseconds(connect_timeout)));
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // A retry policy from DNS could resend a move that has no number.
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  // A new client must not inherit another's failed connection and its backoff.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // gRPC would send even these through $http_proxy.
  if (IsLoopback(address)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return arguments;
}

std::shared_ptr<grpc::ChannelCredentials> ChannelCredentialsFor(const std::optional<TlsPems>& tls) {
  if (!tls) return grpc::InsecureChannelCredentials();
  return grpc::SslCredentials(
      {.pem_root_certs = tls->ca, .pem_private_key = tls->key, .pem_cert_chain = tls->cert});
}

// gRPC's call credentials would refuse a plaintext channel.
void Authorize(const std::string& authorization, grpc::ClientContext& context) {
  if (!authorization.empty()) context.AddMetadata("authorization", authorization);
}

// The service's own errors have a reason. Others get a prefix that names the server.
absl::Status FromGrpc(const grpc::Status& status, const std::string& address) {
  if (status.ok()) return absl::OkStatus();
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  v1::StatusDetails details;
  v1::ErrorInfo info;
  if (details.ParseFromString(status.error_details()) && details.details_size() > 0 &&
      info.ParseFromString(details.details(0).value()) && info.domain() == "tictactoe") {
    return ErrorWithReason(code, info.reason(), status.error_message());
  }
  return {code, absl::StrCat("the call to ", address, " failed: ", status.error_message())};
}

}  // namespace

std::string GameMethod(absl::string_view name) {
  return absl::StrCat("/tictactoe.v1.GameService/", name);
}

Server::Server(std::string address, const ClientOptions& options, const Credentials& credentials)
    : address_(std::move(address)),
      authorization_(credentials.authorization),
      channel_(grpc::CreateCustomChannel(address_, ChannelCredentialsFor(credentials.tls),
                                         ArgumentsFor(address_, options))) {}

bool Server::Connect(absl::Time deadline, const std::stop_token& stop) const {
  while (!stop.stop_requested()) {
    const grpc_connectivity_state state = channel_->GetState(/*try_to_connect=*/true);
    if (state == GRPC_CHANNEL_READY) return true;
    const absl::Time now = absl::Now();
    if (now >= deadline) break;
    // A failure may be old news, because gRPC reconnects only while some thread waits on it.
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE) deadline = std::min(deadline, now + kMoment);
    channel_->WaitForStateChange(state, absl::ToChronoTime(std::min(deadline, now + kMoment)));
  }
  return false;
}

absl::Status Server::CheckHealth(absl::Time deadline) const {
  // Empty and Int32Value have the wire format of the health service's messages. Using its own
  // would clash with a program that links them too.
  constexpr int kServing = 1;
  google::protobuf::Int32Value answer;
  absl::Status status =
      Call("/grpc.health.v1.Health/Check", google::protobuf::Empty(), answer, deadline);
  if (!status.ok() || answer.value() == kServing) return status;
  return absl::UnavailableError("the server is up but not serving");
}

absl::Status Server::Call(const std::string& method, const Message& request, Message& response,
                          absl::Time deadline, const std::stop_token& stop) const {
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  Authorize(authorization_, context);
  context.set_deadline(absl::ToChronoTime(deadline));
  const auto call = Stub(channel_).PrepareUnaryCall(&context, method, request, &queue);
  const std::stop_callback on_stop(stop, [&] { context.TryCancel(); });
  call->StartCall();
  grpc::Status status;
  void* tag = &status;
  call->Finish(&response, &status, tag);
  bool ok = false;
  queue.Next(&tag, &ok);
  return FromGrpc(status, address_);
}

struct Stream::State {
  std::string address;
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<Message, Message>> call;
  std::optional<std::stop_callback<std::function<void()>>> on_stop;
  bool writes_done = false;
  bool timed_out = false;
  absl::Status end;  // OK while the call is open.
};

template <typename Start>
absl::Status Stream::Step(absl::Time deadline, Start start) {
  RETURN_IF_ERROR(state_->end);
  start();
  if (!Await(deadline)) Finish(deadline);
  return state_->end;
}

Stream::Stream(const Server& server, const std::string& method, absl::Time deadline,
               const std::stop_token& stop)
    : state_(std::make_unique<State>()) {
  state_->address = server.address_;
  Authorize(server.authorization_, state_->context);
  state_->call = Stub(server.channel_).PrepareCall(&state_->context, method, &state_->queue);
  state_->on_stop.emplace(stop, [this] { state_->context.TryCancel(); });
  // The next step reports a failure.
  Step(deadline, [&] { state_->call->StartCall(this); }).IgnoreError();
}

Stream::~Stream() {
  if (!state_->end.ok()) return;
  state_->context.TryCancel();
  Finish(absl::InfiniteFuture());
}

bool Stream::IsTo(const Server& server) const { return state_->address == server.address_; }

absl::Status Stream::Write(const Message& message, absl::Time deadline) {
  return Step(deadline, [&] { state_->call->Write(message, this); });
}

absl::Status Stream::WriteLast(const Message& message, absl::Time deadline) {
  state_->writes_done = true;
  return Step(deadline, [&] { state_->call->WriteLast(message, grpc::WriteOptions(), this); });
}

absl::Status Stream::Read(Message& message, absl::Time deadline) {
  return Step(deadline, [&] { state_->call->Read(&message, this); });
}

void Stream::Close() {
  const absl::Time deadline = absl::Now() + absl::Milliseconds(250);
  if (!state_->writes_done) Step(deadline, [&] { state_->call->WritesDone(this); }).IgnoreError();
  if (state_->end.ok()) Finish(deadline);
}

bool Stream::Await(absl::Time deadline) {
  void* tag = nullptr;
  bool ok = false;
  if (state_->queue.AsyncNext(&tag, &ok, absl::ToChronoTime(deadline)) ==
      grpc::CompletionQueue::GOT_EVENT) {
    return ok;
  }
  state_->timed_out = true;
  state_->context.TryCancel();
  state_->queue.Next(&tag, &ok);
  return false;
}

void Stream::Finish(absl::Time deadline) {
  grpc::Status status;
  state_->call->Finish(&status, this);
  Await(deadline);
  if (state_->timed_out) status = {grpc::StatusCode::DEADLINE_EXCEEDED, "no answer in time"};
  if (status.ok()) status = {grpc::StatusCode::UNAVAILABLE, "the stream ended early"};
  state_->end = FromGrpc(status, state_->address);
}

}  // namespace tictactoe::client_internal
