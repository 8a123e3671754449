#include "service/sessions/request_queue.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

using enum Request::Kind;

// A round holds at most so many moves, and so many reads, since all its answers wait for its end.
constexpr size_t kMaxInRound = 64;
// A request from a large batch may hold 1,024 moves, and a commit should hold about 8,192 at most.
constexpr size_t kWeightOfBulk = 8;

}  // namespace

void RequestQueue::Push(std::unique_ptr<Request> request) {
  priority_ = std::min(priority_, request->priority);
  requests_.push_back(std::move(request));
}

void RequestQueue::BeginRound() {
  const auto add_to_round = [this](size_t index) {
    std::rotate(&requests_[round_size_++], &requests_[index], &requests_[index] + 1);
  };
  const size_t searched = IsMove(priority_) ? requests_.size() : 1;
  for (size_t i = 0, weight = 0; i < searched && weight < kMaxInRound; ++i) {
    if (requests_[i]->kind == kMove) {
      weight += requests_[i]->priority == Priority::kMove ? 1 : kWeightOfBulk;
      add_to_round(i);
    } else if (requests_[i]->kind == kExclusive) {
      if (round_size_ == 0) return add_to_round(i);
      break;
    }
  }
  const size_t most = std::min(requests_.size(), round_size_ + kMaxInRound);
  while (round_size_ < most && requests_[round_size_]->kind == kRead) ++round_size_;
}

RequestQueue::Requests RequestQueue::EndRound() {
  const auto end = requests_.begin() + std::exchange(round_size_, 0);
  Requests round(std::move_iterator(requests_.begin()), std::move_iterator(end));
  requests_.erase(requests_.begin(), end);
  priority_ = Priority::kBackground;
  for (const auto& request : requests_) priority_ = std::min(priority_, request->priority);
  return round;
}

}  // namespace tictactoe::service
