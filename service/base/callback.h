#pragma once

#include <future>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"

namespace tictactoe::service {

// A callback receives an outcome, exactly once. It may run on any thread, even before the call that
// took it has returned, and must not block.
template <typename Result>
using Callback = absl::AnyInvocable<void(absl::StatusOr<Result>)>;
using StatusCallback = absl::AnyInvocable<void(absl::Status)>;

// Lets a thread that may block wait for a Callback's result.
template <typename Result>
class Pending {
 public:
  // Can be called only once.
  Callback<Result> callback() {
    return [promise = std::move(promise_)](absl::StatusOr<Result> result) mutable {
      promise.set_value(std::move(result));
    };
  }

  bool ready() const {
    return future_.wait_for(std::chrono::seconds()) == std::future_status::ready;
  }
  absl::StatusOr<Result> Wait() { return future_.get(); }

 private:
  std::promise<absl::StatusOr<Result>> promise_;
  std::future<absl::StatusOr<Result>> future_ = promise_.get_future();
};

// Calls `(object.*method)(arguments..., callback)`, and blocks until the callback has its result.
template <typename Result>
absl::StatusOr<Result> Await(auto& object, auto method, auto&&... arguments) {
  Pending<Result> pending;
  (object.*method)(std::forward<decltype(arguments)>(arguments)..., pending.callback());
  return pending.Wait();
}

}  // namespace tictactoe::service
