#include "service/http/exchange.h"

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "service/base/refusal.h"
#include "service/grpc/server.h"
#include "service/http/page.h"

namespace tictactoe::service {
namespace {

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

Exchange::Exchange(ExchangeEnvironment& environment, const HttpRequest& request,
                   const std::string& peer)
    : environment_(environment),
      cors_headers_(environment.origins.HeadersFor(request)),
      head_only_(request.method == "HEAD"),
      takes_chunks_(request.takes_chunks),
      keep_alive_(request.keep_alive) {
  const bool gets = request.method == "GET" || head_only_;
  if (gets && request.path == "/healthz") {
    call_ = environment.upstream.NewCall({kHealthCheck});
    return;
  }
  std::optional<HttpResponse> ready =
      gets ? PageFile(request.path) : environment.origins.Screen(request);
  std::variant<ConnectCall, HttpResponse> translated =
      ready ? *std::move(ready) : Translate(request);
  if (auto* response = std::get_if<HttpResponse>(&translated)) {
    ready_ = std::move(*response);
    return;
  }
  auto& [grpc_request, reply] = std::get<ConnectCall>(translated);
  grpc_request.metadata.emplace_back(kForwardedPeerHeader, peer);
  streams_ = grpc_request.streams;
  keep_alive_ &= !streams_ || takes_chunks_;  // Without chunks, only closing can end a stream.
  reply_ = std::move(reply);
  call_ = environment.upstream.NewCall(std::move(grpc_request));
}

void Exchange::Next(OnPiece on_piece) {
  if (!call_) return on_piece({Whole(std::move(ready_)), /*last=*/true});
  piece_ = {};
  call_->Read([this, on_piece = std::move(on_piece)](const GrpcEvent& event) mutable {
    on_piece(PieceFor(event));
  });
}

void Exchange::Cancel() {
  if (call_) call_->Cancel();
}

Exchange::Piece Exchange::PieceFor(const GrpcEvent& event) {
  Piece piece = Encode(event);
  if (piece.bytes.size() > kSmallHttpMessageBytes) {
    piece_ = environment_.large_replies.Borrow(std::ssize(piece.bytes));
    if (!piece_) {
      Cancel();
      piece = Encode(EndWith(Refusal(reason::kOverloaded, "too many large replies are unread")));
    }
  }
  sent_head_ = true;
  return piece;
}

Exchange::Piece Exchange::Encode(const GrpcEvent& event) const {
  if (reply_.method == nullptr) {
    return {Whole(event.message == kServing ? HttpResponse::Text(200, "serving")
                                            : HttpResponse::Text(503, "not serving")),
            /*last=*/true};
  }
  if (!streams_) return {Whole(reply_.Unary(event)), /*last=*/true};

  Piece piece{.last = event.end.has_value()};
  if (!sent_head_) {
    HttpResponse response = reply_.StreamHead();
    if (takes_chunks_) response.headers.emplace_back("Transfer-Encoding", "chunked");
    piece.bytes = Head(response, cors_headers_, keep_alive_);
  }
  const std::string frame = reply_.Frame(event);
  if (takes_chunks_) {
    absl::StrAppend(&piece.bytes, absl::Hex(frame.size()), "\r\n", frame, "\r\n",
                    piece.last ? "0\r\n\r\n" : "");
  } else {
    piece.bytes += frame;
  }
  return piece;
}

std::string Exchange::Whole(HttpResponse response) const {
  AddLength(response);
  return absl::StrCat(Head(response, cors_headers_, keep_alive_),
                      head_only_ ? absl::string_view() : response.body);
}

std::string LastResponse(HttpResponse response) {
  AddLength(response);
  return Head(response, {}, /*keep_alive=*/false) + response.body;
}

}  // namespace tictactoe::service
