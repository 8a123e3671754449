#pragma once

#include <future>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"

namespace tictactoe::service {

// Each receives an outcome, exactly once. It may run on any thread, even before the call that took
// it has returned, and must not block.
template <typename Result>
using Callback = absl::AnyInvocable<void(absl::StatusOr<Result>)>;
using StatusCallback = absl::AnyInvocable<void(absl::Status)>;

// The callback for one step of several. It passes an error on to `done`, and else calls
// `next(value, done)`.
template <typename Result>
auto Then(Callback<Result> done, auto next) {
  return [done = std::move(done), next = std::move(next)](auto value) mutable {
    if (!value.ok()) return done(value.status());
    next(*std::move(value), std::move(done));
  };
}

// Lets a thread that may block wait for a Callback's result.
template <typename Result>
class Pending {
 public:
  // Call it once.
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

}  // namespace tictactoe::service
