#include "service/http/exchange.h"

#include "service/base/refusal.h"
#include "service/http/page.h"

namespace tictactoe::service {
namespace {

constexpr size_t kQuickToTranslateBytes = 2048;

// This copies nothing. If it did, a flood of large replies would pile up before a loop,
// where no budget counts them.
absl::Cord TakeBytes(grpc::ByteBuffer& buffer) {
  std::vector<grpc::Slice> slices;
  std::ignore = buffer.Dump(&slices);  // That fails only for a buffer that holds nothing.
  buffer.Clear();
  absl::Cord bytes;
  for (const grpc::Slice& slice : slices) {
    auto owner = std::make_unique<grpc::Slice>(slice);  // A short slice holds its own bytes.
    const absl::string_view view(reinterpret_cast<const char*>(owner->begin()), owner->size());
    bytes.Append(absl::MakeCordFromExternal(view, [owner = std::move(owner)] {}));
  }
  return bytes;
}

}  // namespace

GrpcEvent ExchangeEnvironment::RefuseForLackOfRoom(absl::string_view explanation,
                                                   const std::string& peer) const {
  const absl::Status refusal = Refusal(reason::kOverloaded, explanation);
  RecordRefusal(metrics, refusal, "HTTP", [&] { return peer; });
  return EndWith(refusal);
}

Exchange::Exchange(ExchangeEnvironment& environment, HttpRequest request, std::string peer)
    : environment_(environment),
      peer_(std::move(peer)),
      rpc_(FindMethod(request.path)),
      options_{environment.origins.HeadersFor(request.Header("origin")), request.keep_alive,
               request.takes_chunks, request.method == "HEAD"},
      request_(std::move(request)) {}

void Exchange::Next(absl::AnyInvocable<void(Piece)> on_piece) {
  on_piece_ = std::move(on_piece);
  if (stream_) return ReadFromStream();
  const bool gets = request_.method == "GET" || options_.head_only;
  if (gets && request_.path == "/healthz") {
    return SendWhole(environment_.server.serving() ? HttpResponse::Text(200, "serving")
                                                   : HttpResponse::Text(503, "not serving"));
  }
  if (auto ready = gets ? PageFile(request_.path) : environment_.origins.Screen(request_))
    return SendWhole(*std::move(ready));
  const auto translate = [this] {
    RunAsideIf(HasMessageOver(request_, kQuickToTranslateBytes), environment_.request_translator,
               &Exchange::TranslateRequest);
  };
  if (!may_last_long()) place_on_loop_ = environment_.places_on_loops.Borrow();
  if (!place_on_loop_) return translate();
  loop_.Post(translate);
}

void Exchange::Cancel() {
  cancelled_ = true;
  context_.TryCancel();
}

void Exchange::RunAsideIf(bool large, ThreadPool& translator, void (Exchange::*step)()) {
  if (!large) return (this->*step)();
  translator.Add([this, step] {
    if (cancelled_) return std::exchange(on_piece_, nullptr)({.last = true});
    (this->*step)();
  });
}

void Exchange::TranslateRequest() {
  auto translated = Translate(std::exchange(request_, {}), rpc_);
  if (auto* refusal = std::get_if<HttpResponse>(&translated)) return SendWhole(std::move(*refusal));
  reply_ = std::get<ConnectCall>(translated).reply;
  StartCall(std::get<ConnectCall>(translated).request);
}

void Exchange::StartCall(const GrpcRequest& request) {
  context_.AddMetadata(kForwardedPeerHeader, peer_);
  for (const auto& [name, value] : request.metadata) context_.AddMetadata(name, value);
  if (request.timeout) context_.set_deadline(std::chrono::system_clock::now() + *request.timeout);
  const grpc::Slice bytes(request.message);
  const grpc::ByteBuffer message(&bytes, 1);
  if (!request.streams) {
    unary_ = environment_.stub.PrepareUnaryCall(&context_, request.path, message, loop_.queue());
    unary_->StartCall();
    return unary_->Finish(&response_, &status_,
                          tag_.Then([this](bool) { OnEvent(status_.ok(), /*ends=*/true); }));
  }
  streams_ = true;
  options_.keep_alive &= options_.chunks;  // Without chunks, only closing can end a stream.
  stream_ = environment_.stub.PrepareCall(&context_, request.path, loop_.queue());
  // If either of these two operations fails, so does the read, and then the status says why.
  stream_->StartCall(tag_.Then([this, message](bool) {
    stream_->WriteLast(message, {}, tag_.Then([this](bool) { ReadFromStream(); }));
  }));
}

void Exchange::ReadFromStream() {
  event_bytes_ = {};
  stream_->Read(&response_, tag_.Then([this](bool ok) {
    if (ok) return OnEvent(/*has_message=*/true, /*ends=*/false);
    stream_->Finish(&status_, tag_.Then([this](bool) { OnEvent(false, /*ends=*/true); }));
  }));
}

void Exchange::OnEvent(bool has_message, bool ends) {
  event_ = {.error_details = status_.error_details()};
  if (has_message) event_.message = TakeBytes(response_);
  if (ends)
    event_.end.emplace(static_cast<absl::StatusCode>(status_.error_code()),
                       status_.error_message());
  ReserveEvent();
  const bool large = event_.message && event_.message->size() > kQuickToTranslateBytes;
  // Only a unary reply in binary is passed on without being copied.
  RunAsideIf(large && (reply_.json || streams_), environment_.reply_translator,
             &Exchange::SendEvent);
}

void Exchange::SendEvent() {
  reply_.Encode(event_);
  ReserveEvent();  // As JSON it has grown.
  if (!streams_) return SendWhole(reply_.Unary(std::exchange(event_, {})));
  Piece piece{.last = event_.end.has_value(), .keep_alive = options_.keep_alive};
  if (!std::exchange(sent_head_, true))
    piece.head =
        SerializeHead(reply_.StreamHead(), options_, environment_.server.now(), /*streams=*/true);
  const std::string frame = reply_.Frame(std::exchange(event_, {}));
  piece.body = options_.chunks ? SerializeChunk(frame, piece.last) : frame;
  std::exchange(on_piece_, nullptr)(std::move(piece));
}

void Exchange::SendWhole(HttpResponse response) {
  Piece piece{SerializeHead(response, options_, environment_.server.now()),
              {},
              /*last=*/true,
              options_.keep_alive};
  if (!options_.head_only) piece.body = std::move(response.body);
  std::exchange(on_piece_, nullptr)(std::move(piece));
}

void Exchange::ReserveEvent() {
  event_bytes_ = {};
  if (!event_.message || event_.message->size() <= kSmallHttpMessageBytes) return;
  const bool low = context_.GetServerInitialMetadata().contains(kLowPriorityHeader);
  event_bytes_ = environment_.large_replies.Borrow(
      std::ssize(*event_.message), low ? CallPriority::kLow : CallPriority::kNormal);
  if (event_bytes_) return;
  context_.TryCancel();
  event_ = environment_.RefuseForLackOfRoom("too many large replies are unread", peer_);
}

}  // namespace tictactoe::service
