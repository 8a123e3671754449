#include "service/sessions/service_clock.h"

#include <algorithm>
#include <ctime>

#include "absl/time/time.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

// The `outages_before` of a moment that was read before the first heartbeat.
constexpr int kUnknownOutages = -1;

bool IsJump(Duration change) { return std::chrono::abs(change) >= kShortestOutage / 2; }

std::string InSeconds(Duration duration) {
  return absl::StrCat(std::chrono::round<std::chrono::seconds>(duration).count());
}

std::string InUtc(Time time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromChrono(time), absl::UTCTimeZone());
}

}  // namespace

Duration Uptime() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Moment ClockReading::Redate(Moment moment) const {
  const bool is_wrong = moment.outages_before == kUnknownOutages || outages->MissedAnOutage(moment);
  return is_wrong ? last_beat.value_or(moment) : moment;
}

bool ClockReading::Covers(Moment moment) const {
  return last_beat && !wall_clock_jumped &&
         moment < Moment{last_beat->outages_before, last_beat->time + kShortestOutage};
}

bool ClockReading::CanJudge(const Game& game, Moment moment) const {
  // Another server may have begun this turn after an outage that is still unknown here.
  if (!Covers(moment) || game.turn_start().outages_before > outages->latest()) return false;
  const std::optional<Moment> deadline = game.deadline();
  return !deadline || moment <= *deadline || *deadline < *last_beat;
}

ServiceClock::ServiceClock(Store& store, LocalClocks local)
    : store_(store),
      local_(std::move(local)),
      store_boot_time_(ReadLocalClocks().boot_time),
      local_boot_time_(store_boot_time_) {}

Moment ServiceClock::Now() const {
  const Duration uptime = local_.uptime();
  MutexLock lock(mutex_);
  return NowAt(uptime);
}

ClockReading ServiceClock::Read() const {
  const LocalTime local = ReadLocalClocks();
  MutexLock lock(mutex_);
  return {NowAt(local.uptime), last_beat_, IsJump(local.boot_time - local_boot_time_), outages_};
}

ServiceClock::LocalTime ServiceClock::ReadLocalClocks() const {
  const Duration uptime = local_.uptime();
  return {uptime, local_.wall() - uptime};
}

Moment ServiceClock::NowAt(Duration uptime) const {
  return {last_beat_ ? last_beat_->outages_before : kUnknownOutages, store_boot_time_ + uptime};
}

void ServiceClock::Beat(Callback<bool> done) { Enqueue(std::move(done), /*is_last=*/false); }

void ServiceClock::Stop() {
  Enqueue([](auto) {}, /*is_last=*/true);
}

void ServiceClock::Enqueue(Callback<bool> done, bool is_last) {
  MutexLock lock(mutex_);
  if (stopped_) {
    MutexUnlock unlock(mutex_);
    return done(false);
  }
  stopped_ = is_last;
  waiting_.push_back(std::move(done));
  if (std::exchange(sending_, true)) return;
  MutexUnlock unlock(mutex_);
  Send();
}

void ServiceClock::Send() {
  MutexLock lock(mutex_);
  const HeartbeatRequest request{outages_->latest(), stopped_};
  auto on_answer = [this, sent = ReadLocalClocks(), callers = std::exchange(waiting_, {})](
                       const absl::StatusOr<Heartbeat>& beat) mutable {
    if (beat.ok()) SetBy(*beat, sent);
    // The store's health shows every other failure.
    if (absl::IsDataLoss(beat.status()))
      Log(LogLevel::kError, "damaged_heartbeat", {{"cause", beat.status().message()}});
    bool more_are_waiting = false;
    {
      MutexLock relock(mutex_);
      more_are_waiting = sending_ = !waiting_.empty();
    }
    if (more_are_waiting) Send();
    for (Callback<bool>& done : callers) done(beat.ok());
  };
  MutexUnlock unlock(mutex_);
  store_.Beat(request, std::move(on_answer));
}

void ServiceClock::SetBy(const Heartbeat& beat, LocalTime sent) {
  const Duration received = local_.uptime();
  MutexLock lock(mutex_);
  // The store read its clock at some point of the round trip. This clock is changed only as far as
  // that proves it wrong, so a slow heartbeat doesn't disturb it.
  const Time boot_time =
      std::clamp(store_boot_time_, beat.time - received, beat.time - sent.uptime);
  if (const Duration jump = boot_time - store_boot_time_; last_beat_ && IsJump(jump)) {
    Log(LogLevel::kWarning, "clock_jump", {{"clock", "store"}, {"seconds", InSeconds(jump)}});
  } else if (const Duration local = sent.boot_time - local_boot_time_; IsJump(local)) {
    Log(LogLevel::kWarning, "clock_jump", {{"clock", "local"}, {"seconds", InSeconds(local)}});
  }
  store_boot_time_ = boot_time;
  local_boot_time_ = sent.boot_time;

  if (!beat.new_outages.empty()) {
    const auto outages = std::make_shared<Outages>(*outages_);
    for (const Outage& outage : beat.new_outages) {
      outages->Add(outage);
      // The first heartbeat also brings the outages of long ago.
      if (last_beat_ || outage.end == beat.time)
        Log(LogLevel::kWarning, "outage",
            {{"start", InUtc(outage.start)}, {"end", InUtc(outage.end)}});
    }
    outages_ = outages;
  }
  last_beat_ = Moment{outages_->latest(), beat.time};
}

}  // namespace tictactoe::service
