#include "service/engine/timekeeper.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

// Half a million increments of a year each would overflow.
constexpr Duration kMaxTimeLeft = std::chrono::days(36500);

}  // namespace

Timekeeper::Timekeeper(const Rules& rules, Time create_time)
    : clock_(rules.clock),
      start_(create_time + clock_.start_delay),
      opening_length_(rules.opening.size()) {}

void Timekeeper::Charge(absl::Span<const Entry> moves, const Entry& entry) {
  Time turn_end = entry.time;
  // An ending may be recorded long after the deadline, where the turn really ended. Any other entry
  // is that late only by the outage grace, and costs nothing.
  if (const Time deadline = Deadline(moves); entry.time > deadline) {
    turn_end = entry.ends_game() ? deadline : TurnStart(moves);
  }
  const Duration spent = std::max(turn_end - TurnStart(moves), Duration::zero());
  const bool earns_increment = entry.kind == Entry::Kind::kMove && moves.size() >= opening_length_;
  const Duration gained = earns_increment ? clock_.increment : Duration::zero();
  left_after_.push_back(std::min(LeftOnTurn(moves.size()) - spent + gained, kMaxTimeLeft));
}

Time Timekeeper::Deadline(absl::Span<const Entry> moves) const {
  Duration allowed = Duration::max();
  if (clock_.per_move > Duration::zero()) allowed = clock_.per_move;
  if (clock_.total > Duration::zero()) allowed = std::min(allowed, LeftOnTurn(moves.size()));
  return TurnStart(moves) + allowed;
}

Time Timekeeper::DeadlineWithGrace(absl::Span<const Entry> moves, Time serving_since) const {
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

Time Timekeeper::TurnStart(absl::Span<const Entry> moves) const {
  return moves.empty() ? start_ : std::max(start_, moves.back().time);
}

Duration Timekeeper::LeftOnTurn(size_t length) const {
  return length < 2 ? clock_.total : left_after_[length - 2];
}

}  // namespace tictactoe::service
