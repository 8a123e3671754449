#include "service/telemetry/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>
#include <prometheus/registry.h>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "service/base/mutex.h"

namespace tictactoe::service {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;

Histogram::BucketBoundaries SecondsBuckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 60, 3600};
}

double Seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

class Gauges final : public prometheus::Collectable {
 public:
  explicit Gauges(std::function<Metrics::GaugeValues()> read_gauges)
      : read_gauges_(std::move(read_gauges)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    const auto gauge = [](const char* name, const char* help, double value) {
      prometheus::MetricFamily family{name, help, prometheus::MetricType::Gauge};
      family.metric.emplace_back().gauge.value = value;
      return family;
    };
    const Metrics::GaugeValues now = read_gauges_();
    return {gauge("tictactoe_games_in_memory", "Games held in memory", now.games_in_memory),
            gauge("tictactoe_streams", "Open streams, and AwaitTurn calls", now.streams),
            gauge("tictactoe_bot_turns", "Bots' turns that are waiting or being searched",
                  now.bot_turns),
            gauge("tictactoe_store_up", "1 while the store takes writes", now.store_up ? 1 : 0)};
  }

 private:
  const std::function<Metrics::GaugeValues()> read_gauges_;
};

class PrometheusMetrics final : public Metrics {
 public:
  absl::StatusOr<std::shared_ptr<void>> Expose(std::string& address,
                                               std::function<GaugeValues()> read_gauges) override {
    gauges_ = std::make_shared<Gauges>(std::move(read_gauges));
    try {
      auto exposer = std::make_shared<prometheus::Exposer>(address);
      exposer->RegisterCollectable(registry_);
      exposer->RegisterCollectable(gauges_);
      address = absl::StrCat(address.substr(0, address.rfind(':')), ":",
                             exposer->GetListeningPorts().at(0));
      return exposer;
    } catch (const std::exception& error) {
      return absl::UnavailableError(
          absl::StrCat("can't serve metrics on ", address, ": ", error.what()));
    }
  }

  void CountCall(absl::string_view rpc, absl::StatusCode code,
                 std::chrono::nanoseconds time) override {
    MutexLock lock(mutex_);
    auto& [count, seconds] = by_rpc_and_code_[{rpc, code}];
    if (count == nullptr) {
      const std::map<std::string, std::string> labels{{"rpc", std::string{rpc}},
                                                      {"code", absl::StatusCodeToString(code)}};
      count = &calls_.Add(labels);
      seconds = &call_seconds_.Add(labels, SecondsBuckets());
    }
    count->Increment();
    seconds->Observe(Seconds(time));
  }

  void CountRefusal(absl::string_view reason) override {
    refusals_.Add({{"reason", std::string{reason}}}).Increment();
  }

  void CountCommit(int size, std::chrono::nanoseconds time) override {
    commit_size_.Observe(size);
    commit_seconds_.Observe(Seconds(time));
  }

  void CountBotTurn(std::chrono::nanoseconds wait) override {
    bot_wait_seconds_.Observe(Seconds(wait));
  }

 private:
  Family<Counter>& Counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*registry_);
  }
  Family<Histogram>& Histograms(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(*registry_);
  }

  const std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  std::shared_ptr<Gauges> gauges_;
  Family<Counter>& calls_ = Counters("tictactoe_calls_total", "Calls that have ended");
  Family<Counter>& refusals_ =
      Counters("tictactoe_refusals_total", "Refused calls, and refused moves in Play");
  Family<Histogram>& call_seconds_ = Histograms("tictactoe_call_seconds", "How long calls lasted");
  Histogram& commit_size_ =
      Histograms("tictactoe_commit_size", "Log entries and new games in a database commit")
          .Add({}, Histogram::BucketBoundaries{1, 4, 16, 64, 256, 1024, 4096, 16384});
  Histogram& commit_seconds_ =
      Histograms("tictactoe_commit_seconds", "How long commits took").Add({}, SecondsBuckets());
  Histogram& bot_wait_seconds_ =
      Histograms("tictactoe_bot_wait_seconds", "How long bots' turns waited for a thread")
          .Add({}, SecondsBuckets());

  // Finding a series by its labels is too slow to do for every call.
  Mutex mutex_;
  absl::flat_hash_map<std::pair<absl::string_view, absl::StatusCode>,
                      std::pair<Counter*, Histogram*>>
      by_rpc_and_code_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<Metrics> Metrics::New() { return std::make_unique<PrometheusMetrics>(); }

}  // namespace tictactoe::service
