#include "service/engine/timekeeper.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

// Half a million increments of a year each would overflow.
constexpr Duration kMaxTimeLeft = std::chrono::days(36500);

}  // namespace

Timekeeper::Timekeeper(const Clock& clock, Time create_time)
    : clock_(clock), start_(create_time + clock.start_delay) {}

void Timekeeper::Charge(absl::Span<const PlayedMove> moves, Time time, Entry entry) {
  Time turn_end = time;
  // An ending may be recorded long after the deadline, where the turn really ended. Any other entry
  // is that late only by the outage grace, and costs nothing.
  if (const Time deadline = Deadline(moves); time > deadline) {
    turn_end = entry == Entry::kEnding ? deadline : TurnStart(moves);
  }
  const Duration spent = std::max(turn_end - TurnStart(moves), Duration::zero());
  const Duration gained = entry == Entry::kMove ? clock_.increment : Duration::zero();
  left_after_.push_back(std::min(LeftOnTurn(moves.size()) - spent + gained, kMaxTimeLeft));
}

Time Timekeeper::Deadline(absl::Span<const PlayedMove> moves) const {
  Duration allowed = Duration::max();
  if (clock_.per_move > Duration::zero()) allowed = clock_.per_move;
  if (clock_.total > Duration::zero()) allowed = std::min(allowed, LeftOnTurn(moves.size()));
  return TurnStart(moves) + allowed;
}

Time Timekeeper::DeadlineWithGrace(absl::Span<const PlayedMove> moves, Time serving_since) const {
  if (clock_.outage_grace == Duration::zero() || TurnStart(moves) >= serving_since)
    return Deadline(moves);
  return std::max(Deadline(moves), serving_since + clock_.outage_grace);
}

std::array<Duration, 2> Timekeeper::TimeLeft(size_t length) const {
  std::array<Duration, 2> left;
  left[length % 2] = LeftOnTurn(length);
  left[(length + 1) % 2] = LeftOnTurn(length + 1);
  return left;
}

Time Timekeeper::TurnStart(absl::Span<const PlayedMove> moves) const {
  return moves.empty() ? start_ : std::max(start_, moves.back().time);
}

Duration Timekeeper::LeftOnTurn(size_t length) const {
  return length < 2 ? clock_.total : left_after_[length - 2];
}

}  // namespace tictactoe::service
