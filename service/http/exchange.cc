#include "service/http/exchange.h"

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "service/base/refusal.h"
#include "service/grpc/server.h"
#include "service/http/page.h"

namespace tictactoe::service {
namespace {

constexpr size_t kQuickToTranslateBytes = 2048;
constexpr char kHealthCheck[] = "/grpc.health.v1.Health/Check";
constexpr absl::string_view kServing = "\x08\x01";  // Its response's bytes for SERVING.

std::string Head(const HttpResponse& response, const HttpHeaders& more, bool keep_alive) {
  std::string head =
      absl::StrCat("HTTP/1.1 ", response.status, " ", ReasonPhrase(response.status), "\r\n");
  for (const HttpHeaders* headers : {&response.headers, &more}) {
    for (const auto& [name, value] : *headers) absl::StrAppend(&head, name, ": ", value, "\r\n");
  }
  const std::string date =
      absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", absl::Now(), absl::UTCTimeZone());
  return absl::StrCat(head, "Date: ", date, "\r\nX-Content-Type-Options: nosniff\r\nConnection: ",
                      keep_alive ? "keep-alive" : "close", "\r\n\r\n");
}

void AddLength(HttpResponse& response) {
  if (response.status != 204)
    response.headers.emplace_back("Content-Length", absl::StrCat(response.body.size()));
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
      cors_headers_(environment.origins.HeadersFor(request.Header("origin"))),
      head_only_(request.method == "HEAD"),
      takes_chunks_(request.takes_chunks),
      keep_alive_(request.keep_alive),
      request_(std::move(request)) {}

void Exchange::Next(OnPiece on_piece) {
  on_piece_ = std::move(on_piece);
  if (call_) return ReadEvent();
  const bool gets = request_.method == "GET" || head_only_;
  if (gets && request_.path == "/healthz") {
    call_ = environment_.upstream.NewCall({kHealthCheck});
    return call_->Read([this](const GrpcEvent& health) {
      SendWhole(health.message == kServing ? HttpResponse::Text(200, "serving")
                                           : HttpResponse::Text(503, "not serving"));
    });
  }
  if (auto ready = gets ? PageFile(request_.path) : environment_.origins.Screen(request_))
    return SendWhole(*std::move(ready));
  Translating(HasMessageOver(request_, kQuickToTranslateBytes), environment_.request_worker,
              &Exchange::TranslateRequest, &Exchange::StartCall);
}

void Exchange::Cancel() {
  cancelled_ = true;
  if (call_) call_->Cancel();
}

void Exchange::Translating(bool large, ExchangeEnvironment::Worker& worker,
                           void (Exchange::*work)(), void (Exchange::*then)()) {
  if (!large) {
    (this->*work)();
    return (this->*then)();
  }
  worker.Add([this, work, then] {
    if (!cancelled_) (this->*work)();
    environment_.post([this, then] {
      if (cancelled_) return std::exchange(on_piece_, nullptr)({.last = true});
      (this->*then)();
    });
  });
}

void Exchange::TranslateRequest() { translated_ = Translate(std::exchange(request_, {})); }

void Exchange::StartCall() {
  if (auto* refusal = std::get_if<HttpResponse>(&translated_))
    return SendWhole(std::move(*refusal));
  auto& [grpc_request, reply] = std::get<ConnectCall>(translated_);
  grpc_request.metadata.emplace_back(kForwardedPeerHeader, peer_);
  streams_ = grpc_request.streams;
  keep_alive_ &= !streams_ || takes_chunks_;  // Without chunks, only closing can end a stream.
  reply_ = std::move(reply);
  call_ = environment_.upstream.NewCall(std::move(grpc_request));
  ReadEvent();
}

void Exchange::ReadEvent() {
  event_bytes_ = {};
  call_->Read([this](GrpcEvent event) {
    event_ = std::move(event);
    ReserveEvent();
    Translating(reply_.json && event_.message && event_.message->size() > kQuickToTranslateBytes,
                environment_.reply_worker, &Exchange::EncodeEvent, &Exchange::SendEvent);
  });
}

void Exchange::ReserveEvent() {
  event_bytes_ = {};
  if (!event_.message || event_.message->size() <= kSmallHttpMessageBytes) return;
  event_bytes_ = environment_.large_replies.Borrow(std::ssize(*event_.message), event_.share);
  if (event_bytes_) return;
  call_->Cancel();
  event_ = environment_.RefuseForLackOfRoom("too many large replies are unread", peer_);
}

void Exchange::SendEvent() {
  ReserveEvent();  // As JSON it has grown.
  if (!streams_) return SendWhole(reply_.Unary(std::exchange(event_, {})));
  std::exchange(on_piece_, nullptr)(StreamPiece());
}

Exchange::Piece Exchange::StreamPiece() {
  Piece piece{.last = event_.end.has_value()};
  if (!std::exchange(sent_head_, true)) {
    HttpResponse response = reply_.StreamHead();
    if (takes_chunks_) response.headers.emplace_back("Transfer-Encoding", "chunked");
    piece.head = Head(response, cors_headers_, keep_alive_);
  }
  const std::string frame = reply_.Frame(std::exchange(event_, {}));
  if (takes_chunks_) {
    piece.body =
        absl::StrCat(absl::Hex(frame.size()), "\r\n", frame, "\r\n", piece.last ? "0\r\n\r\n" : "");
  } else {
    piece.body = frame;
  }
  return piece;
}

void Exchange::SendWhole(HttpResponse response) {
  AddLength(response);
  Piece piece{.head = Head(response, cors_headers_, keep_alive_), .last = true};
  if (!head_only_) piece.body = std::move(response.body);
  std::exchange(on_piece_, nullptr)(std::move(piece));
}

std::string LastResponse(HttpResponse response, const HttpHeaders& cors_headers) {
  AddLength(response);
  return Head(response, cors_headers, /*keep_alive=*/false) + std::string(response.body);
}

}  // namespace tictactoe::service
