#pragma once

#include <utility>

#include "service/base/callback.h"

namespace tictactoe::test {

// Calls `object.method(arguments..., callback)` and waits for the callback.
template <typename Result, typename Object, typename Method, typename... Arguments>
absl::StatusOr<Result> Await(Object& object, Method method, Arguments&&... arguments) {
  service::Pending<Result> pending;
  (object.*method)(std::forward<Arguments>(arguments)..., pending.callback());
  return pending.Wait();
}

}  // namespace tictactoe::test
