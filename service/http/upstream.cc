#include "service/http/upstream.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <thread>

#include "service/grpc/loop.h"
#include "service/grpc/server.h"

namespace tictactoe::service {
namespace {

// gRPC's steps follow one another on the queue's thread, and only events go to the owner's.
class GenericCall final : public Upstream::Call {
 public:
  GenericCall(GrpcRequest request, grpc::GenericStub& stub, grpc::CompletionQueue& queue,
              const Upstream::Post& post)
      : post_(post) {
    for (const auto& [name, value] : request.metadata) context_.AddMetadata(name, value);
    if (request.timeout) context_.set_deadline(std::chrono::system_clock::now() + *request.timeout);
    const grpc::Slice bytes(request.message);
    request_ = grpc::ByteBuffer(&bytes, 1);
    if (request.streams) {
      stream_ = stub.PrepareCall(&context_, request.path, &queue);
    } else {
      unary_ = stub.PrepareUnaryCall(&context_, request.path, request_, &queue);
    }
  }

  void Read(Upstream::OnEvent on_event) override {
    on_event_ = std::move(on_event);
    if (unary_) {
      unary_->StartCall();
      unary_->Finish(&response_, &status_, ThenEnd());
    } else if (std::exchange(started_, true)) {
      ReadMessage();
    } else {
      // If either of these fails, so does the read, and then the status says why.
      stream_->StartCall(tag_.Then([this](bool) {
        stream_->WriteLast(request_, {}, tag_.Then([this](bool) { ReadMessage(); }));
      }));
    }
  }

  void Cancel() override { context_.TryCancel(); }

 private:
  void ReadMessage() {
    request_.Clear();
    stream_->Read(&response_, tag_.Then([this](bool ok) {
      if (ok) return Deliver({TakeResponse()});
      stream_->Finish(&status_, ThenEnd());
    }));
  }

  void* ThenEnd() {
    return tag_.Then([this](bool) {
      request_.Clear();
      const absl::Status end(static_cast<absl::StatusCode>(status_.error_code()),
                             status_.error_message());
      Deliver({unary_ && end.ok() ? std::optional(TakeResponse()) : std::nullopt, end,
               status_.error_details()});
    });
  }

  // This copies nothing. If it did, a flood of large replies would pile up before this thread,
  // where no budget counts them.
  absl::Cord TakeResponse() {
    std::vector<grpc::Slice> slices;
    std::ignore = response_.Dump(&slices);  // It fails only for a buffer that holds nothing.
    response_.Clear();
    absl::Cord bytes;
    for (const grpc::Slice& slice : slices) {
      auto owner = std::make_unique<grpc::Slice>(slice);  // A short slice holds its own bytes.
      const absl::string_view view(reinterpret_cast<const char*>(owner->begin()), owner->size());
      bytes.Append(absl::MakeCordFromExternal(view, [owner = std::move(owner)] {}));
    }
    return bytes;
  }

  // The call may be gone as soon as this has posted.
  void Deliver(GrpcEvent event) {
    if (event.message && context_.GetServerInitialMetadata().contains(kOnlookerHeader))
      event.share = Share::kHalf;
    post_([on_event = std::move(on_event_), event = std::move(event)]() mutable {
      on_event(std::move(event));
    });
  }

  const Upstream::Post& post_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> unary_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  bool started_ = false;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
  grpc::Status status_;
  CompletionTag tag_;
  Upstream::OnEvent on_event_;
};

}  // namespace

struct Upstream::State {
  grpc::GenericStub stub;
  Post post;
  grpc::CompletionQueue queue;
  std::jthread thread{[this] {
    void* tag = nullptr;
    for (bool ok = false; queue.Next(&tag, &ok);) static_cast<CompletionTag*>(tag)->Complete(ok);
  }};
};

Upstream::Upstream(std::shared_ptr<grpc::Channel> channel, Post post)
    : state_(new State{grpc::GenericStub(std::move(channel)), std::move(post),
                       grpc::CompletionQueue()}) {}

Upstream::~Upstream() { state_->queue.Shutdown(); }

std::unique_ptr<Upstream::Call> Upstream::NewCall(GrpcRequest request) {
  return std::make_unique<GenericCall>(std::move(request), state_->stub, state_->queue,
                                       state_->post);
}

}  // namespace tictactoe::service
