#include "service/grpc/watch_call.h"

#include "service/api/to_proto.h"

namespace tictactoe::service {

void WatchCall::Request(void* tag) {
  endpoint_.service.RequestAsyncServerStreaming(endpoint_.method_index, &context_, &request_bytes_,
                                                &responder_, loop().queue(), loop().queue(), tag);
}

void WatchCall::Start() { Admit(request_, OnLoop(&WatchCall::OnAdmitted)); }

void WatchCall::OnAdmitted(absl::Status status) {
  if (!status.ok()) return End(status);
  // The call owns the watch, so the watch must not own the call.
  auto wake = [&loop = loop(), weak = weak_from_this()] {
    loop.Post([weak] {
      if (const auto self = weak.lock()) self->Continue();
    });
  };
  endpoint_.handlers.StartWatch(request_, terms(), std::move(wake), OnLoop(&WatchCall::OnStarted));
}

void WatchCall::OnStarted(absl::StatusOr<std::unique_ptr<Watch>> watch) {
  Release(request_);
  work_ = {};
  if (!watch.ok()) return End(watch.status());
  if (!CountAsOpen()) return;
  watch_ = *std::move(watch);
  Continue();
}

void WatchCall::Continue() {
  if (ended()) return;
  const absl::StatusOr<std::optional<MovePage>> next = watch_->Next();
  if (!next.ok()) return End(next.status());
  if (!next->has_value()) return;
  const MovePage& page = **next;
  v1::WatchGameResponse response;
  ToProto(page, response.mutable_moves());
  ToProto(page.status, response.mutable_status());
  Write(response);
  if (page.status.over()) End(absl::OkStatus());
}

}  // namespace tictactoe::service
