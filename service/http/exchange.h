#pragma once

#include <memory>
#include <string>

#include "service/base/budget.h"
#include "service/http/connect.h"
#include "service/http/origins.h"

namespace tictactoe::service {

// What a connection may hold of a request, or of a reply, without borrowing from a budget. No reply
// to a call that changes anything is larger, so refusing one loses nothing.
inline constexpr size_t kSmallHttpMessageBytes = 64 << 10;

// What the exchanges of one gateway share.
struct ExchangeEnvironment {
  Upstream& upstream;
  Origins origins;
  Budget large_replies{256 << 20};  // In bytes that peers have not taken.
};

// The answering of one request. It knows nothing of sockets, and makes the response a piece at a
// time, as it is asked to. For the Upstream's thread.
class Exchange {
 public:
  struct Piece {
    std::string bytes;
    bool last = false;
  };
  using OnPiece = absl::AnyInvocable<void(Piece)>;

  // `peer` is the caller's address, for the log.
  Exchange(ExchangeEnvironment& environment, const HttpRequest& request, const std::string& peer);

  // Call it again once a piece that isn't the last has been written. `on_piece` may run before it
  // returns, and the exchange must last until it has.
  void Next(OnPiece on_piece);
  // The peer has gone. A piece that was asked for still comes.
  void Cancel();

  // Whether the connection can take another request after this one.
  bool keep_alive() const { return keep_alive_; }

 private:
  Piece PieceFor(const GrpcEvent& event);
  Piece Encode(const GrpcEvent& event) const;
  std::string Whole(HttpResponse response) const;

  ExchangeEnvironment& environment_;
  const HttpHeaders cors_headers_;
  const bool head_only_;
  const bool takes_chunks_;
  bool keep_alive_;
  HttpResponse ready_;  // A file or a refusal, if there is no call.
  std::unique_ptr<Upstream::Call> call_;
  ConnectReply reply_;  // It has no method if the call is for health.
  bool streams_ = false;
  bool sent_head_ = false;
  Budget::Loan piece_;
};

// The bytes of a response after which the connection closes.
std::string LastResponse(HttpResponse response);

}  // namespace tictactoe::service
