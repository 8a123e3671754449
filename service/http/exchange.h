#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "service/base/thread_pool.h"
#include "service/grpc/loop.h"
#include "service/http/connect.h"
#include "service/http/origins.h"
#include "service/http/wire.h"

namespace tictactoe::service {

// What a connection may hold of a request, or of a reply, without borrowing from a budget. No reply
// to a call that changes anything is larger, so refusing one loses nothing.
inline constexpr size_t kSmallHttpMessageBytes = 64 << 10;

// What the exchanges of one gateway share. It must outlast them.
struct ExchangeEnvironment {
  // Counts and logs that the gateway has no room for something, and gives the call's end.
  GrpcEvent RefuseForLackOfRoom(absl::string_view explanation, const std::string& peer) const;

  Server& server;
  Origins origins;
  Metrics* metrics;  // May be null.
  grpc::GenericStub stub{server.InProcessChannel()};
  // In bytes that peers have not taken. With the replies being made, that is within 256 MiB.
  Budget large_replies{160 << 20};
  // The loops translate requests, so that every core shares in it. Beyond this many calls the
  // gateway's own thread does, which keeps a flood from piling up ahead of other callers' moves.
  Budget places_on_loops{64};
  // Large messages are translated aside, so that they delay no move. Requests have a thread of
  // their own, since anyone can send them.
  ThreadPool request_translator{1};
  ThreadPool reply_translator{1};
};

// The answering of one request, by a gRPC call if it needs one. An exchange knows nothing of
// sockets, and makes its response a piece at a time, as it is asked to.
class Exchange {
 public:
  struct Piece {
    std::string head;
    absl::Cord body;  // Follows the head, and is apart so that it need not be copied.
    bool last = false;
    bool keep_alive = false;  // The connection can take another request after the last piece.
  };

  // `peer` is the caller's address, for the log.
  Exchange(ExchangeEnvironment& environment, HttpRequest request, std::string peer);

  // Makes the first piece or, once a piece has been written, the next. Until then gRPC holds the
  // server back. `on_piece` may run on any thread, and the exchange must last until it does.
  void Next(absl::AnyInvocable<void(Piece)> on_piece);
  // The peer has gone. A piece that was asked for still comes, and soon. Thread-safe.
  void Cancel();
  bool may_last_long() const { return MayLastLong(rpc_); }

 private:
  // Runs `step` at once, or on the translator if its message is `large`.
  void RunAsideIf(bool large, ThreadPool& translator, void (Exchange::*step)());
  // The steps, in order.
  void TranslateRequest();
  void StartCall(const GrpcRequest& request);
  void ReadFromStream();
  void OnEvent(bool has_message, bool ends);
  void SendEvent();
  void SendWhole(HttpResponse response);
  // Replaces the event with a refusal if there is no room to hold it.
  void ReserveEvent();

  ExchangeEnvironment& environment_;
  Loop& loop_ = environment_.server.NextLoop();
  Budget::Loan place_on_loop_;
  const std::string peer_;
  const Method* const rpc_;  // Null if the path names none.
  ResponseOptions options_;
  HttpRequest request_;  // Until it is translated.
  absl::AnyInvocable<void(Piece)> on_piece_;
  std::atomic<bool> cancelled_ = false;
  bool streams_ = false;
  bool sent_head_ = false;

  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> unary_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  CompletionTag tag_;
  grpc::ByteBuffer response_;
  grpc::Status status_;
  ConnectReply reply_;
  GrpcEvent event_;
  Budget::Loan event_bytes_;
};

}  // namespace tictactoe::service
