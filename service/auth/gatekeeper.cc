#include "service/auth/gatekeeper.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "service/api/from_proto.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr absl::string_view kScheme = "Bearer ";
// A Play stream that has been through more games than this stops counting against the old ones.
constexpr size_t kMaxSeatsHeld = 1024;

absl::StatusOr<Player> CheckSeat(const GameRecord* game, absl::string_view token, Access::Kind kind,
                                 int player) {
  const Player seat = game != nullptr ? SeatOf(*game, token) : Player::kNobody;
  if (seat == Player::kNobody) return BadCredentials();
  if (kind != Access::Kind::kSeated) {
    return Refusal(reason::kNotYourSeat, "this call needs an API key");
  }
  if (player == static_cast<int>(Opponent(seat))) {
    return Refusal(reason::kNotYourSeat, "this token is for player ", static_cast<int>(seat));
  }
  return seat;
}

}  // namespace

// One message for every cause, so that it doesn't tell which games exist.
absl::Status BadCredentials() {
  return Refusal(reason::kBadCredentials,
                 "send `authorization: Bearer <secret>` with an API key or this game's seat token");
}

absl::StatusOr<std::unique_ptr<SeatCaller>> Gatekeeper::Identify(
    absl::string_view authorization) const {
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return BadCredentials();
  const absl::string_view secret = absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
  if (keys_.Contains(secret)) return nullptr;
  if (!IsSeatTokenShaped(secret)) return BadCredentials();
  return std::make_unique<SeatCaller>(SeatCaller{std::string{secret}});
}

void Gatekeeper::Admit(SeatCaller& caller, Access access, Done done) {
  if (access.kind == Access::Kind::kClosed) return done(BadCredentials());
  caller.guard = [&caller, kind = access.kind, player = access.player](const GameRecord* game,
                                                                       Player mover) {
    const int acting = mover == Player::kNobody ? player : static_cast<int>(mover);
    return CheckSeat(game, caller.token, kind, acting).status();
  };
  std::sort(access.games.begin(), access.games.end());
  access.games.erase(std::unique(access.games.begin(), access.games.end()), access.games.end());
  if (caller.seats.size() > kMaxSeatsHeld && !access.games.empty()) caller.seats.clear();
  AdmitToGames(caller, std::move(access), std::move(done));
}

void Gatekeeper::AdmitToGames(SeatCaller& caller, Access access, Done done) {
  // A game in memory can let the token in at once, but only a fresh read may turn it away.
  for (; !access.games.empty(); access.games.pop_back()) {
    const absl::Status status =
        TakeSeat(caller, access, referee_.CachedRecord(access.games.back()).get());
    if (absl::IsResourceExhausted(status)) return done(status);
    if (!status.ok()) break;
  }
  if (access.games.empty()) return done(absl::OkStatus());

  const absl::string_view id = access.games.back();
  if (!CheckGameId(id).ok()) return done(BadCredentials());
  Budget::Loan lookup = lookups_.Borrow();
  if (!lookup) return done(Refusal(reason::kOverloaded, "too many tokens are being checked"));
  referee_.Describe(id, [this, &caller, access = std::move(access), done = std::move(done),
                         lookup = std::move(lookup)](absl::StatusOr<GameSummary> game) mutable {
    lookup = {};
    if (absl::IsUnavailable(game.status())) {
      return done(Refusal(reason::kStoreUnavailable, "the token can't be checked; try again"));
    }
    const absl::Status status = TakeSeat(caller, access, game.ok() ? game->record.get() : nullptr);
    if (!status.ok()) return done(status);
    access.games.pop_back();
    AdmitToGames(caller, std::move(access), std::move(done));
  });
}

absl::Status Gatekeeper::TakeSeat(SeatCaller& caller, const Access& access,
                                  const GameRecord* game) {
  const absl::StatusOr<Player> seat = CheckSeat(game, caller.token, access.kind, access.player);
  if (!seat.ok()) return seat.status();
  const SeatLimits::Use use{game->seat_hashes[IndexOf(*seat)], access.stream};
  if (caller.seats.contains(use)) return absl::OkStatus();
  absl::StatusOr<SeatLimits::Slot> slot = seat_limits_.Take(use);
  if (slot.ok()) caller.seats[use] = *slot;
  return slot.status();
}

}  // namespace tictactoe::service
