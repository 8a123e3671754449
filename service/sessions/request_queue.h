#pragma once

#include <memory>

#include "absl/container/inlined_vector.h"
#include "service/sessions/request.h"

namespace tictactoe::service {

// A session's requests. The first few are the round, which is judged, committed and answered
// together, and the rest wait in order of arrival. Not thread-safe.
//
// Moves overtake reads, but nothing overtakes a move. So no request can record a timeout ahead of a
// move that came in time.
class RequestQueue {
 public:
  using Requests = absl::InlinedVector<std::unique_ptr<Request>, 2>;

  void Push(std::unique_ptr<Request> request);

  bool empty() const { return requests_.empty(); }
  // Either one request that is alone, or moves and then reads. Empty between rounds.
  absl::Span<const std::unique_ptr<Request>> round() const {
    return {requests_.data(), round_size_};
  }
  // The latest request that waits for a later round, or null.
  Request* last_waiting() const {
    return requests_.size() > round_size_ ? requests_.back().get() : nullptr;
  }
  // The priority of the most urgent request, whether or not that is in the round.
  Priority priority() const { return priority_; }

  // There must be a request, and no round.
  void BeginRound();
  // Lets the round's requests wait again.
  void AbandonRound() { round_size_ = 0; }
  Requests EndRound();

 private:
  Requests requests_;
  uint16_t round_size_ = 0;
  Priority priority_ = Priority::kBackground;
};

}  // namespace tictactoe::service
