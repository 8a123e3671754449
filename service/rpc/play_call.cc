#include "service/rpc/play_call.h"

namespace tictactoe::service {

void PlayCall::OnShutdown() {
  // Moves that were accepted get their answers first.
  if (!exchange_) End(ShuttingDown());
}

void PlayCall::Request(void* tag) {
  endpoint_.service.RequestAsyncBidiStreaming(endpoint_.method_index, &context_, &responder_,
                                              loop().queue(), loop().queue(), tag);
}

void PlayCall::Continue() {
  if (loop().draining()) return End(ShuttingDown());
  responder_.Read(&request_bytes_,
                  read_.Then([self = shared_from_this()](bool ok) { self->OnRead(ok); }));
}

void PlayCall::OnRead(bool ok) {
  if (!ok || ended()) return End(absl::OkStatus());
  exchange_ = std::make_unique<Exchange>();
  if (const absl::Status status = Parse(exchange_->request); !status.ok()) return End(status);
  endpoint_.handlers.Handle(exchange_->request, exchange_->response, {},
                            OnLoop(&PlayCall::OnHandled));
}

void PlayCall::OnHandled(absl::Status status) {
  if (!status.ok()) End(status);
  if (!ended()) Write(exchange_->response);
  exchange_.reset();
}

}  // namespace tictactoe::service
