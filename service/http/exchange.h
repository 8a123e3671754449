#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "service/base/background_queue.h"
#include "service/base/budget.h"
#include "service/http/connect.h"
#include "service/http/origins.h"

namespace tictactoe::service {

// What a connection may hold of a request, or of a reply, without borrowing from a budget. No reply
// to a call that changes anything is larger, so refusing one loses nothing.
inline constexpr size_t kSmallHttpMessageBytes = 64 << 10;

class Metrics;

// What the exchanges of one gateway share.
struct ExchangeEnvironment {
  using Task = absl::AnyInvocable<void()>;
  using Worker = BackgroundQueue<Task>;

  // Counts and logs that the gateway has no room for something, and gives the call's end.
  GrpcEvent RefuseForLackOfRoom(absl::string_view explanation, const std::string& peer) const;

  Upstream& upstream;
  Upstream::Post post;
  Origins origins;
  Metrics* metrics;  // May be null.
  // In bytes that peers have not taken. With the replies being made, that is within 256 MiB.
  Budget large_replies{160 << 20};
  // Large messages are translated aside, so that they delay no move. Requests have a worker of
  // their own, since anyone can send them.
  Worker request_worker{[](Task task) { task(); }};
  Worker reply_worker{[](Task task) { task(); }};
};

// The answering of one request. It knows nothing of sockets, and makes the response a piece at a
// time, as it is asked to. For the Upstream's thread.
class Exchange {
 public:
  struct Piece {
    std::string head;
    absl::Cord body;  // It follows the head, and is apart so that it need not be copied.
    bool last = false;
  };
  using OnPiece = absl::AnyInvocable<void(Piece)>;

  // `peer` is the caller's address, for the log.
  Exchange(ExchangeEnvironment& environment, HttpRequest request, std::string peer);

  // Call it again once a piece that isn't the last has been written. `on_piece` may run before it
  // returns, and the exchange must last until it has.
  void Next(OnPiece on_piece);
  // The peer has gone. A piece that was asked for still comes.
  void Cancel();

  // Whether the connection can take another request after this one.
  bool keep_alive() const { return keep_alive_; }
  bool streams() const { return streams_; }

 private:
  // Runs `work` at once, or on the worker if it is `large`, and then `then` on this thread.
  void Translating(bool large, ExchangeEnvironment::Worker& worker, void (Exchange::*work)(),
                   void (Exchange::*then)());
  void TranslateRequest();
  void StartCall();
  void ReadEvent();
  void EncodeEvent() { reply_.Encode(event_); }
  void SendEvent();
  // Replaces the event with a refusal if there is no room to hold it.
  void ReserveEvent();
  Piece StreamPiece();
  void SendWhole(HttpResponse response);

  ExchangeEnvironment& environment_;
  const std::string peer_;
  const HttpHeaders cors_headers_;
  const bool head_only_;
  const bool takes_chunks_;
  bool keep_alive_;
  std::atomic<bool> cancelled_ = false;
  OnPiece on_piece_;

  HttpRequest request_;  // Until it is translated.
  std::variant<ConnectCall, HttpResponse> translated_;
  std::unique_ptr<Upstream::Call> call_;
  ConnectReply reply_;
  bool streams_ = false;
  bool sent_head_ = false;
  GrpcEvent event_;
  Budget::Loan event_bytes_;
};

// The bytes of a response after which the connection closes.
std::string LastResponse(HttpResponse response, const HttpHeaders& cors_headers);

}  // namespace tictactoe::service
