#include "service/housekeeping/housekeeper.h"

#include "service/base/thread_pool.h"
#include "service/queries/reading.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

// Far below kShortestOutage, so that a heartbeat that is a little late makes no outage.
constexpr std::chrono::milliseconds kHeartbeatPeriod{500};
// How late a timeout or an expiry can be recorded, unless a call gets there first.
constexpr std::chrono::milliseconds kSweepPeriod{50};
// How long a watcher can miss a change whose hint was lost, or whose commit only seemed to fail.
constexpr std::chrono::milliseconds kRecheckPeriod{2000};
// How often a sweep goes back to the damaged games, at most.
constexpr std::chrono::seconds kRetryPeriod{2};
constexpr int kGamesInBatch = 256;

}  // namespace

Housekeeper::Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after)
    : sessions_(sessions) {
  const auto beat = [this] { Await<bool>(sessions_.clock, &ServiceClock::Beat).IgnoreError(); };
  beat();
  threads_.push_back(RunEvery(kHeartbeatPeriod, beat));
  threads_.push_back(StartRechecks());
  threads_.push_back(StartSweep(DueQuery::Index::kDeadline, [](const ClockReading& clock) {
    return clock.outages->Monotonic(clock.now);
  }));
  if (!expire_after) return;
  // A delete can't be undone, so this counts only the time that heartbeats have vouched for.
  threads_.push_back(
      StartSweep(DueQuery::Index::kActivity, [expire_after](const ClockReading& clock) {
        return clock.outages->Before(clock.last_beat.value_or(Moment()), *expire_after);
      }));
}

std::jthread Housekeeper::StartRechecks() {
  auto recheck = [this, latest_outage = 0, next = Stopwatch::time_point()]() mutable {
    // An outage moves deadlines, and their watchers are to hear of that at once.
    const int outages = sessions_.clock.Now().outages_before;
    if (std::exchange(latest_outage, outages) == outages && Stopwatch::now() < next) return;
    sessions_.Recheck(std::nullopt);
    sessions_.Trim();
    next = Stopwatch::now() + kRecheckPeriod;
  };
  return RunEvery(kSweepPeriod, recheck);
}

std::jthread Housekeeper::StartSweep(DueQuery::Index index,
                                     std::function<Time(const ClockReading&)> cutoff) {
  // A damaged game stays due. Sweeps start after it, so that it holds up no other,
  // and spend at most a tenth of their time on going back to the start.
  return RunEvery(kSweepPeriod, [this, index, cutoff, passed_over = DueGame(),
                                 next_retry = Stopwatch::time_point()]() mutable {
    const Stopwatch::time_point start = Stopwatch::now();
    const Time before = cutoff(sessions_.clock.Read());
    const bool retries = start >= next_retry || passed_over.bound >= before;
    passed_over = Sweep({index, before, retries ? DueGame() : passed_over, kGamesInBatch});
    if (retries) next_retry = start + kRetryPeriod + 10 * (Stopwatch::now() - start);
  });
}

DueGame Housekeeper::Sweep(DueQuery query) {
  DueGame last_damaged = query.after;
  while (!stopping_) {
    const auto due = Await<std::vector<DueGame>>(sessions_.store, &Store::FindDue, query)
                         .value_or(std::vector<DueGame>());
    std::vector<GameKey> keys;
    for (const DueGame& game : due) keys.push_back(game.key);
    const auto games =
        ReadUndamaged<StoredGame>(sessions_, &Store::ReadGames, keys, Priority::kSweep);
    if (!games.ok()) break;
    absl::flat_hash_map<GameKey, Pending<bool>> visits;
    for (const StoredGame& game : *games) visits.emplace(game.key, Visit(game.record->id, query));
    for (const DueGame& game : due) {
      const bool was_read = visits.contains(game.key);
      const absl::Status status = was_read ? visits[game.key].Wait().status() : absl::OkStatus();
      if (!was_read || IsDamage(status)) last_damaged = game;
      if (!status.ok() && !IsDamage(status) && !absl::IsNotFound(status)) return last_damaged;
    }
    if (std::ssize(due) < query.limit) break;
    query.after = due.back();
  }
  return last_damaged;
}

Pending<bool> Housekeeper::Visit(const std::string& id, const DueQuery& query) {
  // The session records a timeout by itself, before it judges any request, and it queues a bot's
  // turn after any commit.
  const auto judge = [query](GameTransaction& transaction) {
    using enum GameTransaction::Effect;
    const Game& game = transaction.game;
    const bool expired = query.index == DueQuery::Index::kActivity &&
                         !game.status().turn_deadline && !game.bot_on_turn() &&
                         game.last_activity() < query.before;
    transaction.effect = expired ? kErase : kSaveIndexedState;
    return expired;
  };
  Pending<bool> visit;
  auto done = [id, finish = visit.callback()](const absl::StatusOr<bool>& expired) mutable {
    if (expired.value_or(false)) Log(LogLevel::kInfo, "expired", {{"game_id", id}});
    finish(expired);
  };
  sessions_.Submit(
      {id}, NewRequest<bool>(Request::Kind::kExclusive, Priority::kSweep, judge, std::move(done)));
  return visit;
}

}  // namespace tictactoe::service
