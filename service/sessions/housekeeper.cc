#include "service/sessions/housekeeper.h"

#include <condition_variable>

namespace tictactoe::service {
namespace {

// How late a watched game's timeout can be judged.
constexpr std::chrono::milliseconds kAlarmPeriod{20};
// How late any other game's timeout or expiry can be recorded, unless a call gets there first.
constexpr std::chrono::milliseconds kSweepPeriod{100};
// How long a watcher can miss a change whose hint was lost, or whose commit only seemed to fail.
constexpr std::chrono::milliseconds kBackstopPeriod{2000};
constexpr int kSweepBatch = 256;

// Runs `task` after each pause, or at once if it returns that it has more to do.
std::jthread Every(std::chrono::milliseconds period, auto task) {
  return std::jthread([period, task](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stop.stop_requested()) {
      if (!task()) stopped.wait_for(lock, stop, period, [] { return false; });
    }
  });
}

}  // namespace

Housekeeper::Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after)
    : sessions_(sessions), expire_after_(expire_after) {
  alarms_ = Every(kAlarmPeriod, [this] {
    for (const auto& session : sessions_.watched.TakeDue(sessions_.now())) session->Recheck();
    return false;
  });
  sweeps_ = Every(kSweepPeriod, [this] { return Sweep(); });
  backstop_ = Every(kBackstopPeriod, [this] {
    sessions_.Recheck(std::nullopt);
    sessions_.Trim();
    return false;
  });
}

bool Housekeeper::Sweep() {
  DueQuery query{.deadline_before = sessions_.now(), .limit = kSweepBatch};
  if (expire_after_) query.inactive_before = query.deadline_before - *expire_after_;
  Pending<std::vector<std::string>> due;
  sessions_.store.FindDue(query, due.callback());
  const std::vector<std::string> ids = due.Wait().value_or(std::vector<std::string>());

  // The round itself records a timeout. A game that proves not to be due gets later bounds.
  const auto settle = [inactive_before = query.inactive_before](GameTransaction& transaction) {
    const bool expired = !transaction.game.status().turn_deadline &&
                         transaction.game.last_activity() < inactive_before;
    transaction.effect =
        expired ? GameTransaction::Effect::kErase : GameTransaction::Effect::kSaveIndexedState;
    return expired;
  };
  std::vector<Pending<bool>> outcomes;
  for (const std::string& id : ids) {
    std::unique_ptr<Request> request = NewRequest(settle, outcomes.emplace_back().callback());
    request->alone = true;
    sessions_.Submit({id}, std::move(request));
  }
  bool progressed = false;
  for (auto& outcome : outcomes) progressed |= !absl::IsUnavailable(outcome.Wait().status());
  return progressed && ids.size() >= kSweepBatch;
}

}  // namespace tictactoe::service
