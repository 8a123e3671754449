#include "service/sessions/housekeeper.h"

#include <condition_variable>
#include <future>

namespace tictactoe::service {
namespace {

// How late a watched game's timeout can be judged.
constexpr std::chrono::milliseconds kAlarmPeriod{20};
// How late any other game's timeout or expiry can be recorded, unless a call gets there first.
constexpr std::chrono::milliseconds kSweepPeriod{100};
// How long a watcher can miss a change whose hint was lost, or whose commit only seemed to fail.
constexpr std::chrono::milliseconds kBackstopPeriod{2000};
constexpr int kSweepBatch = 256;

// Returns a callback, and the future that it fulfils.
template <typename Result>
std::pair<Callback<Result>, std::future<absl::StatusOr<Result>>> Awaitable() {
  std::promise<absl::StatusOr<Result>> promise;
  auto future = promise.get_future();
  return {[promise = std::move(promise)](absl::StatusOr<Result> result) mutable {
            promise.set_value(std::move(result));
          },
          std::move(future)};
}

}  // namespace

template <typename Chore>
void Housekeeper::Every(std::chrono::milliseconds period, Chore chore) {
  threads_.emplace_back([period, chore](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
      chore(stop);
      stopped.wait_for(lock, stop, period, [] { return false; });
    }
  });
}

Housekeeper::Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after)
    : sessions_(sessions), expire_after_(expire_after) {
  Every(kAlarmPeriod, [this](const std::stop_token&) {
    for (const auto& session : sessions_.watched.TakeDue(sessions_.now())) session->Recheck();
  });
  Every(kSweepPeriod, [this](const std::stop_token& stop) {
    while (Sweep() && !stop.stop_requested()) {
    }
  });
  Every(kBackstopPeriod, [this](const std::stop_token&) {
    sessions_.RecheckWatched();
    sessions_.Trim();
  });
}

bool Housekeeper::Sweep() {
  DueQuery query{.deadline_before = sessions_.now(), .limit = kSweepBatch};
  if (expire_after_) query.inactive_before = query.deadline_before - *expire_after_;
  auto [found, due] = Awaitable<std::vector<std::string>>();
  sessions_.store.FindDue(query, std::move(found));
  const std::vector<std::string> ids = due.get().value_or(std::vector<std::string>());

  // The round itself records a timeout. A game that proves not to be due gets later bounds.
  const auto settle = [inactive_before = query.inactive_before](Draft& draft) {
    const bool expired =
        !draft.game.status().turn_deadline && draft.game.last_activity() < inactive_before;
    draft.verdict = expired ? Draft::Verdict::kErase : Draft::Verdict::kSaveOutlook;
    return expired;
  };
  std::vector<std::future<absl::StatusOr<bool>>> outcomes;
  for (const std::string& id : ids) {
    auto [done, outcome] = Awaitable<bool>();
    outcomes.push_back(std::move(outcome));
    std::unique_ptr<Request> request = NewRequest(settle, std::move(done));
    request->alone = true;
    sessions_.Submit({id}, std::move(request));
  }
  bool progressed = false;
  for (auto& outcome : outcomes) progressed |= !absl::IsUnavailable(outcome.get().status());
  return progressed && ids.size() >= kSweepBatch;
}

}  // namespace tictactoe::service
