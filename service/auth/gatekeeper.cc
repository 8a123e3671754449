#include "service/auth/gatekeeper.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

constexpr absl::string_view kScheme = "Bearer ";
// A Play stream that has been through more games than this stops counting against the old ones.
constexpr size_t kMaxSeatsHeld = 1024;

using SeatHashes = absl::Span<const std::string>;

SeatHashes SeatsOf(const GameRecord* game) { return game ? game->seat_hashes : SeatHashes(); }

absl::StatusOr<Player> CheckSeat(SeatHashes seat_hashes, absl::string_view token, Access access,
                                 int player) {
  const Player seat = SeatOf(seat_hashes, token);
  if (seat == Player::kNobody) return BadCredentials();
  if (access != Access::kKeysAndSeats) {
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
  if (keys_.open()) return nullptr;
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return BadCredentials();
  const absl::string_view secret = absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
  if (keys_.Contains(secret)) return nullptr;
  if (!IsSeatTokenShaped(secret)) return BadCredentials();
  return std::make_unique<SeatCaller>(SeatCaller{std::string{secret}});
}

void Gatekeeper::Prove(SeatCaller& caller, SeatClaim claim, StatusCallback done) {
  if (claim.access == Access::kKeysOnly) return done(BadCredentials());
  caller.access_check = [&caller, access = claim.access, player = claim.player](
                            const GameRecord* game, Player mover) {
    const int acting = mover == Player::kNobody ? player : static_cast<int>(mover);
    return CheckSeat(SeatsOf(game), caller.token, access, acting).status();
  };
  std::sort(claim.games.begin(), claim.games.end());
  claim.games.erase(std::unique(claim.games.begin(), claim.games.end()), claim.games.end());
  if (caller.seats.size() > kMaxSeatsHeld && !claim.games.empty()) caller.seats.clear();
  ProveGames(caller, std::move(claim), std::move(done));
}

void Gatekeeper::ProveGames(SeatCaller& caller, SeatClaim claim, StatusCallback done) {
  // A game in memory can let the token in at once, but only a fresh read may turn it away.
  for (; !claim.games.empty(); claim.games.pop_back()) {
    const absl::Status status =
        TakeSeat(caller, claim, SeatsOf(referee_.CachedRecord(claim.games.back()).get()));
    if (absl::IsResourceExhausted(status)) return done(status);
    if (!status.ok()) break;
  }
  if (claim.games.empty()) return done(absl::OkStatus());

  const absl::string_view id = claim.games.back();
  Budget::Loan lookup = (claim.plays ? move_lookups_ : lookups_).Borrow();
  if (!lookup) return done(Refusal(reason::kOverloaded, "too many tokens are being checked"));
  const Priority priority = claim.plays ? Priority::kMoveLookup : Priority::kLookup;
  referee_.LookUpSeats(
      id, priority,
      [this, &caller, claim = std::move(claim), done = std::move(done),
       lookup = std::move(lookup)](auto seat_hashes) mutable {
        lookup = {};
        if (Is(seat_hashes.status(), reason::kOverloaded)) return done(seat_hashes.status());
        if (!seat_hashes.ok()) {
          return done(Refusal(reason::kStoreUnavailable, "the token can't be checked; try again"));
        }
        const absl::Status status = TakeSeat(caller, claim, *seat_hashes);
        if (!status.ok()) return done(status);
        claim.games.pop_back();
        ProveGames(caller, std::move(claim), std::move(done));
      });
}

absl::Status Gatekeeper::TakeSeat(SeatCaller& caller, const SeatClaim& claim,
                                  SeatHashes seat_hashes) {
  const absl::StatusOr<Player> seat =
      CheckSeat(seat_hashes, caller.token, claim.access, claim.player);
  if (!seat.ok()) return seat.status();
  const SeatLimits::Use use{seat_hashes[IndexOf(*seat)], claim.stream};
  if (caller.seats.contains(use)) return absl::OkStatus();
  absl::StatusOr<SeatLimits::Slot> slot = seat_limits_.Take(use);
  if (slot.ok()) caller.seats[use] = *slot;
  return slot.status();
}

}  // namespace tictactoe::service
