#pragma once

#include <algorithm>
#include <memory>

#include "absl/container/inlined_vector.h"
#include "service/sessions/request.h"

namespace tictactoe::service {

// A session's requests, in order of arrival. The first few are the round, which is judged,
// committed and answered together. Not thread-safe.
class RequestQueue {
 public:
  using Requests = absl::InlinedVector<std::unique_ptr<Request>, 2>;

  void Push(std::unique_ptr<Request> request) { requests_.push_back(std::move(request)); }
  // Empty between rounds.
  absl::Span<const std::unique_ptr<Request>> round() const {
    return {requests_.data(), round_size_};
  }
  // Whether any request is waiting for a later round.
  bool has_waiting() const { return requests_.size() > round_size_; }

  // Call it between rounds, with a request waiting.
  void BeginRound() {
    const size_t most = requests_[0]->alone ? 1 : std::min(requests_.size(), kMaxRoundSize);
    for (round_size_ = 1; round_size_ < most && !requests_[round_size_]->alone;) ++round_size_;
  }

  Requests EndRound() {
    const auto end = requests_.begin() + std::exchange(round_size_, 0);
    Requests round(std::move_iterator(requests_.begin()), std::move_iterator(end));
    requests_.erase(requests_.begin(), end);
    return round;
  }

 private:
  // A round's answers are all held until it ends, and each may be a whole board.
  static constexpr size_t kMaxRoundSize = 64;

  Requests requests_;
  size_t round_size_ = 0;
};

}  // namespace tictactoe::service
