#include "service/housekeeping/housekeeper.h"

#include "service/base/thread_pool.h"
#include "service/queries/reading.h"

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

// How late a timeout or an expiry can be recorded, unless a call gets there first.
constexpr std::chrono::milliseconds kSweepPeriod{50};
// How long a watcher can miss a change whose hint was lost, or whose commit only seemed to fail.
constexpr std::chrono::milliseconds kRecheckPeriod{2000};
// How often a sweep goes back to the damaged games, at most.
constexpr std::chrono::seconds kRetryPeriod{2};
constexpr int kGamesInBatch = 256;

}  // namespace

Housekeeper::Housekeeper(SessionTable& sessions, const HousekeepingOptions& options)
    : sessions_(sessions) {
  threads_.push_back(RunEvery(kRecheckPeriod, [this] {
    sessions_.Recheck(std::nullopt);
    sessions_.Trim();
  }));
  threads_.push_back(StartSweep(DueQuery::Index::kDeadline, sessions_.now));
  if (!options.expire_after) return;
  auto cutoff = [this, clock = ExpiryClock(*options.expire_after),
                 uptime = options.uptime]() mutable {
    const Duration so_far = uptime();
    return clock.Cutoff(so_far, sessions_.now());
  };
  cutoff();  // So that the clock knows the time from before any jump.
  threads_.push_back(StartSweep(DueQuery::Index::kActivity, cutoff));
}

std::jthread Housekeeper::StartSweep(DueQuery::Index index, std::function<Time()> cutoff) {
  // A damaged game stays due. Sweeps start after it, so that it holds up no other,
  // and spend at most a tenth of their time on going back to the start.
  return RunEvery(kSweepPeriod, [this, index, cutoff, passed_over = DueGame(),
                                 next_retry = Stopwatch::time_point()]() mutable {
    const Stopwatch::time_point start = Stopwatch::now();
    const Time before = cutoff();
    sessions_.ServingSince();  // So that it notes a recovery when that happens.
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
  // The session records a timeout by itself, before it judges any request.
  const auto judge = [query](GameTransaction& transaction) {
    using enum GameTransaction::Effect;
    const Game& game = transaction.game;
    const bool expired = query.index == DueQuery::Index::kActivity &&
                         !game.status().turn_deadline && game.last_activity() < query.before;
    transaction.effect = expired ? kErase : kSaveIndexedState;
    return true;
  };
  Pending<bool> visit;
  sessions_.Submit(
      {id}, NewRequest(Request::Kind::kExclusive, Priority::kSweep, judge, visit.callback()));
  return visit;
}

}  // namespace tictactoe::service
