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

// One message for every cause, so that it doesn't tell which games exist.
absl::Status BadCredentials() {
  return Refusal(
      reason::kBadCredentials,
      "send `authorization: Bearer <secret>` with an API key or one of this game's tokens");
}

absl::string_view SecretIn(absl::string_view authorization) {
  return absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
}

// The caller's seat in a game, or nobody's for a spectator. `seats` is null if there is no game.
absl::StatusOr<Player> FindPlace(const LimitedCaller& caller, const Seats* seats) {
  if (seats == nullptr) return caller.RefuseAsStranger();
  const Player seat =
      caller.key ? seats->SeatOf(caller.key->name) : SeatOfToken(*seats, caller.token);
  if (seat != Player::kNobody || (!caller.key && IsHashOf(seats->watch_token_hash, caller.token)))
    return seat;
  return caller.RefuseAsStranger();
}

absl::Status CheckRights(Player seat, Access access, int acting_as) {
  if (access == Access::kReadsGame) return absl::OkStatus();
  if (access == Access::kRunsGame)
    return Refusal(reason::kNotYourSeat, "this call needs an admin's API key");
  if (seat == Player::kNobody) return Refusal(reason::kNotYourSeat, "this token is for spectators");
  if (acting_as != static_cast<int>(Opponent(seat))) return absl::OkStatus();
  return Refusal(reason::kNotYourSeat, "this secret is for player ", static_cast<int>(seat));
}

}  // namespace

absl::Status LimitedCaller::RefuseAsStranger() const {
  if (!key) return BadCredentials();
  return Refusal(
      reason::kNotAllowed,
      is_reader()
          ? "this key may only read"
          : "this key may only play in its own games, list them by its name, and read standings");
}

absl::StatusOr<std::unique_ptr<LimitedCaller>> Gatekeeper::Identify(
    absl::string_view authorization, Access access, bool stream,
    std::shared_ptr<const KeyHolder>& key) {
  if (keys_.open()) return nullptr;
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return BadCredentials();
  const absl::string_view secret = SecretIn(authorization);
  key = keys_.Find(secret);
  if (key == nullptr) {
    if (!IsTokenShaped(secret) || !IsAboutAGame(access)) return BadCredentials();
    return std::make_unique<LimitedCaller>(LimitedCaller{.token = std::string(secret)});
  }
  if (key->role == Role::kAdmin) return nullptr;

  auto caller = std::make_unique<LimitedCaller>(LimitedCaller{*key});
  const bool changes_game = access == Access::kRunsGame || access == Access::kPlaysInGame;
  if (access == Access::kCreatesGame || (caller->is_reader() && changes_game))
    return caller->RefuseAsStranger();
  if (key->role == Role::kPlayer && (!IsAboutAGame(access) || (stream && changes_game))) {
    absl::StatusOr<CallerLimits::Slot> slot =
        limits_.Take({stream ? &kPlayerStreams : &kPlayerCalls, key->name});
    if (!slot.ok()) return slot.status();
    caller->slot_outside_games = *std::move(slot);
  }
  return caller;
}

absl::Status Gatekeeper::CheckKeyStillHolds(absl::string_view authorization,
                                            const KeyHolder& key) const {
  const std::shared_ptr<const KeyHolder> now = keys_.Find(SecretIn(authorization));
  if (now && now->HasRightsOf(key)) return absl::OkStatus();
  return Refusal(reason::kBadCredentials, "this key has been removed, or given other rights");
}

void Gatekeeper::Prove(LimitedCaller& caller, Claim claim, StatusCallback done) {
  if (caller.is_reader() || claim.access == Access::kCountsGames) return done(absl::OkStatus());
  if (claim.access == Access::kListsGames) {
    return done(claim.player_name == caller.key->name ? absl::OkStatus()
                                                      : caller.RefuseAsStranger());
  }
  caller.access_check = [&caller, access = claim.access, player = claim.player](
                            const GameRecord* game, Player mover) {
    const absl::StatusOr<Player> seat = FindPlace(caller, game ? &game->seats : nullptr);
    if (!seat.ok()) return seat.status();
    return CheckRights(*seat, access, mover == Player::kNobody ? player : static_cast<int>(mover));
  };
  std::sort(claim.games.begin(), claim.games.end());
  claim.games.erase(std::unique(claim.games.begin(), claim.games.end()), claim.games.end());
  if (caller.slots_in_games.size() > kMaxSeatsHeld && !claim.games.empty())
    caller.slots_in_games.clear();
  ProveGames(caller, std::move(claim), std::move(done));
}

void Gatekeeper::ProveGames(LimitedCaller& caller, Claim claim, StatusCallback done) {
  // A game in memory can let the caller in at once, but only a fresh read may turn it away.
  for (; !claim.games.empty(); claim.games.pop_back()) {
    const std::shared_ptr<const GameRecord> cached = referee_.CachedRecord(claim.games.back());
    const absl::Status status = TakePlace(caller, claim, cached ? &cached->seats : nullptr);
    if (absl::IsResourceExhausted(status)) return done(status);
    if (!status.ok()) break;
  }
  if (claim.games.empty()) return done(absl::OkStatus());

  const absl::string_view id = claim.games.back();
  const bool plays = claim.access == Access::kPlaysInGame;
  Budget::Loan lookup = (plays ? move_lookups_ : lookups_).Borrow();
  if (!lookup) return done(Refusal(reason::kOverloaded, "too many tokens are being checked"));
  referee_.LookUpSeats(
      id, plays ? Priority::kMoveLookup : Priority::kLookup,
      [this, &caller, claim = std::move(claim), done = std::move(done),
       lookup = std::move(lookup)](absl::StatusOr<Seats> seats) mutable {
        lookup = {};
        if (Is(seats.status(), reason::kOverloaded)) return done(seats.status());
        // A batch goes on without a damaged game, whose moves are rejected as they are judged.
        const bool skipped = claim.batch && absl::IsDataLoss(seats.status());
        if (!seats.ok() && !skipped)
          return done(Refusal(reason::kStoreUnavailable, "the secret can't be checked; try again"));
        const absl::Status status = skipped ? absl::OkStatus() : TakePlace(caller, claim, &*seats);
        if (!status.ok()) return done(status);
        claim.games.pop_back();
        ProveGames(caller, std::move(claim), std::move(done));
      });
}

absl::Status Gatekeeper::TakePlace(LimitedCaller& caller, const Claim& claim, const Seats* seats) {
  const absl::StatusOr<Player> seat = FindPlace(caller, seats);
  if (!seat.ok()) return seat.status();
  if (absl::Status rights = CheckRights(*seat, claim.access, claim.player);
      !rights.ok() && !claim.batch)
    return rights;

  // A salted hash names a place that is in no other game, even a later one of the same id.
  CallerLimits::Use use;
  if (*seat == Player::kNobody) {
    caller.spectator = true;
    if (claim.watches || claim.batch) return absl::OkStatus();
    use = {&kSpectatorCalls, seats->watch_token_hash};
  } else {
    use = {claim.watches || claim.batch ? &kSeatStreams : &kSeatCalls,
           caller.key ? absl::StrCat(claim.games.back(), " ", caller.key->name)
                      : seats->token_hashes[IndexOf(*seat)]};
  }
  if (caller.slots_in_games.contains(use)) return absl::OkStatus();
  absl::StatusOr<CallerLimits::Slot> slot = limits_.Take(use);
  if (!slot.ok()) return slot.status();
  caller.slots_in_games[use] = *std::move(slot);
  caller.slot_outside_games.reset();
  caller.seated |= *seat != Player::kNobody;
  return absl::OkStatus();
}

}  // namespace tictactoe::service
