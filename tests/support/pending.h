#pragma once

#include <future>
#include <utility>

#include "absl/status/statusor.h"

namespace tictactoe::test {

// The result of a call that reports through a callback.
template <typename Result>
class Pending {
 public:
  // Take it once.
  auto callback() {
    return [promise = std::move(promise_)](absl::StatusOr<Result> result) mutable {
      promise.set_value(std::move(result));
    };
  }

  bool ready() const {
    return future_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  absl::StatusOr<Result> Wait() { return future_.get(); }

 private:
  std::promise<absl::StatusOr<Result>> promise_;
  std::future<absl::StatusOr<Result>> future_ = promise_.get_future();
};

// Calls `object.method(arguments..., callback)` and waits for the callback.
template <typename Result, typename Object, typename Method, typename... Arguments>
absl::StatusOr<Result> Await(Object& object, Method method, Arguments&&... arguments) {
  Pending<Result> pending;
  (object.*method)(std::forward<Arguments>(arguments)..., pending.callback());
  return pending.Wait();
}

}  // namespace tictactoe::test
