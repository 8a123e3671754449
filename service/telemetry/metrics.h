#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace tictactoe::service {

// Prometheus metrics. Every label comes from a fixed set, never from a caller. Thread-safe.
class Metrics {
 public:
  // Read at each scrape.
  struct GaugeValues {
    double games_in_memory;
    double streams;
    double bot_turns;
    bool store_up;
  };

  static std::unique_ptr<Metrics> New();
  virtual ~Metrics() = default;

  // Serves /metrics on HOST:PORT until the handle is dropped. Sets `address` to the real one.
  virtual absl::StatusOr<std::shared_ptr<void>> Expose(
      std::string& address, std::function<GaugeValues()> read_gauges) = 0;

  // `rpc` must last as long as the metrics.
  virtual void CountCall(absl::string_view rpc, absl::StatusCode code,
                         std::chrono::nanoseconds time) = 0;
  virtual void CountRefusal(absl::string_view reason) = 0;
  virtual void CountCommit(int size, std::chrono::nanoseconds time) = 0;
  virtual void CountBotTurn(std::chrono::nanoseconds wait) = 0;
};

}  // namespace tictactoe::service
