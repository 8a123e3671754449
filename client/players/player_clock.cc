#include "client/players/player_clock.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "client/lib/proto_time.h"

namespace tictactoe::players {
namespace {

// For the move to reach a server that is timing it.
constexpr absl::Duration kTimeToSend = absl::Milliseconds(100);

absl::Duration LimitOf(const google::protobuf::Duration& limit) {
  return FromProto(limit) > absl::ZeroDuration() ? FromProto(limit) : absl::InfiniteDuration();
}

}  // namespace

PlayerClock::PlayerClock(const v1::Clock& clock) : clock_(clock), left_(LimitOf(clock.total())) {}

TimeControl PlayerClock::StartTurn(const v1::GameStatus& status, int player) {
  if (status.time_left_size() == 2) left_ = FromProto(status.time_left(player - 1)) - kTimeToSend;
  TimeControl time{LimitOf(clock_.per_move()), LimitOf(clock_.total()), left_};
  if (status.has_turn_deadline()) {
    // This machine's clock may be off, so the deadline is trusted only to halve the time.
    const absl::Duration allowed = time.limit();
    const absl::Time deadline = absl::UnixEpoch() + FromProto(status.turn_deadline());
    time.for_move = std::max(std::min(allowed, deadline - absl::Now()) - kTimeToSend, allowed / 2);
  }
  return time;
}

void PlayerClock::EndTurn(absl::Duration time_taken) {
  left_ += FromProto(clock_.increment()) - time_taken;
}

}  // namespace tictactoe::players
