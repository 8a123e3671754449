#include "service/auth/gatekeeper.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "service/base/crypto.h"
#include "service/base/refusal.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

using enum CallerKind;

constexpr absl::string_view kScheme = "Bearer ";
// A Play stream that has been through more games than this stops counting against the old ones.
constexpr size_t kMaxSeatsHeld = 1024;

// The caller's seat in a game, or nobody's for a spectator. `seats` is null if there is no game.
absl::StatusOr<Player> FindSeat(const Caller& caller, const Seats* seats) {
  if (seats == nullptr) return AccessDenied(caller);
  const Player seat =
      caller.key ? seats->SeatOf(caller.key->name) : SeatOfToken(*seats, caller.secret);
  const bool watches = !caller.key && IsHashOf(seats->watch_token_hash.value_or(""), caller.secret);
  if (seat == Player::kNobody && !watches) return AccessDenied(caller);
  return seat;
}

absl::Status CheckRights(Player seat, Access access, Player acting_as) {
  if ((RightsOf(seat == Player::kNobody ? kSpectator : kSeat).access & access) == 0) {
    return Refusal(reason::kNotYourSeat, access == kPlaysInGame
                                             ? "this token is for spectators"
                                             : "this call needs an admin's API key");
  }
  if (access != kPlaysInGame || acting_as != Opponent(seat)) return absl::OkStatus();
  return Refusal(reason::kNotYourSeat, "this secret is for player ", static_cast<int>(seat));
}

// For a caller who may not ask for hints, to whom a review of a game in play would be one.
absl::Status CheckReview(const GameTransaction* game, Player /*acting_as*/) {
  if (game == nullptr || game->game.over()) return absl::OkStatus();
  return Refusal(reason::kNotAllowed,
                 "a review would give hints, so this caller must wait until the game is over");
}

// On an open server anyone may do anything, except in a game that has seat tokens.
absl::Status CheckOnOpenServer(const Caller& caller, Access access, const GameTransaction* game,
                               Player acting_as) {
  if (game == nullptr || game->record->seats.token_hashes.empty()) return absl::OkStatus();
  if ((access == kGetsHints || access == kReviewsGame) && !game->game.over()) {
    return Refusal(reason::kNotAllowed,
                   "a game with seat tokens has no hints or reviews while it is in play");
  }
  if (access == kRunsGame) {
    return Refusal(reason::kNotYourSeat,
                   "this game has seat tokens, so only its players can end it or take a move back, "
                   "by an offer or a resignation");
  }
  // A bot's side is refused later, with a better message.
  if (acting_as == Player::kNobody || game->game.rules().BotOf(acting_as) ||
      SeatOfToken(game->record->seats, caller.secret) == acting_as) {
    return absl::OkStatus();
  }
  return Refusal(reason::kNotYourSeat, "send `authorization: Bearer <token>` with ",
                 Name(acting_as), "'s seat token");
}

}  // namespace

absl::Status AccessDenied(const Caller& caller) {
  if (!caller.key) {
    // One message for every cause, so that it doesn't tell which games exist.
    return Refusal(
        reason::kBadCredentials,
        "send `authorization: Bearer <secret>` with an API key or one of this game's tokens");
  }
  if (caller.kind == kReader) return Refusal(reason::kNotAllowed, "this key may only read");
  return Refusal(
      reason::kNotAllowed,
      "this key may only play in its own games, list them by its name, and read standings");
}

absl::Status Gatekeeper::Identify(absl::string_view authorization, Access access, bool stream,
                                  Caller& caller) {
  if (absl::StartsWithIgnoreCase(authorization, kScheme))
    caller.secret = std::string(absl::StripAsciiWhitespace(authorization.substr(kScheme.size())));
  if (keys_.open()) {
    if ((access & (kRunsGame | kGetsHints | kReviewsGame | kPlaysInGame)) == 0)
      return absl::OkStatus();
    caller.access_check = [&caller, access](const GameTransaction* game, Player acting_as) {
      return CheckOnOpenServer(caller, access, game, acting_as);
    };
    return absl::OkStatus();
  }
  caller.kind = kUnknownToken;
  caller.key = keys_.Find(caller.secret);
  if (caller.key) caller.kind = caller.key->kind;
  if ((!caller.key && !IsTokenShaped(caller.secret)) ||
      (RightsOf(caller.kind).access & access) == 0)
    return AccessDenied(caller);
  if (access == kReviewsGame && caller.kind != kAdmin) {
    // Authorize sets the check for every other kind.
    if (caller.kind == kReader) caller.access_check = CheckReview;
    return CountReview(caller);
  }
  // A Play stream is in none of the player's games until its first move.
  const bool outside_games = (access & kAboutAGame) == 0 || (stream && access == kPlaysInGame);
  if (caller.kind != kPlayer || !outside_games) return absl::OkStatus();
  return Count(caller, kPlayer, stream, caller.key->name);
}

bool Gatekeeper::StillHoldsKey(const Caller& caller) const {
  if (!caller.key) return true;
  const std::shared_ptr<const KeyHolder> now = keys_.Find(caller.secret);
  return now && now->HasRightsOf(*caller.key);
}

void Gatekeeper::Authorize(Caller& caller, Claim claim, StatusCallback done) {
  if (claim.access == kListsGames && claim.player_name != caller.key->name)
    return done(AccessDenied(caller));
  caller.access_check = [&caller, access = claim.access](const GameTransaction* game,
                                                         Player acting_as) -> absl::Status {
    ASSIGN_OR_RETURN(const Player seat, FindSeat(caller, game ? &game->record->seats : nullptr));
    RETURN_IF_ERROR(CheckRights(seat, access, acting_as));
    return access == kReviewsGame ? CheckReview(game, acting_as) : absl::OkStatus();
  };
  std::sort(claim.games.begin(), claim.games.end());
  claim.games.erase(std::unique(claim.games.begin(), claim.games.end()), claim.games.end());
  if (caller.counted.size() > kMaxSeatsHeld && !claim.games.empty()) caller.counted.clear();
  FindInGames(caller, std::move(claim), std::move(done));
}

void Gatekeeper::FindInGames(Caller& caller, Claim claim, StatusCallback done) {
  // A game in memory can let the caller in at once, but only a fresh read may turn it away.
  for (; !claim.games.empty(); claim.games.pop_back()) {
    const std::shared_ptr<const GameRecord> cached = referee_.CachedRecord(claim.games.back());
    const absl::Status status = AuthorizeInGame(caller, claim, cached ? &cached->seats : nullptr);
    if (absl::IsResourceExhausted(status)) return done(status);
    if (!status.ok()) break;
  }
  if (claim.games.empty()) return done(absl::OkStatus());

  const std::string id(claim.games.back());
  const bool plays = claim.access == kPlaysInGame;
  Budget::Loan lookup = (plays ? move_lookups_ : lookups_).Borrow();
  if (!lookup) return done(Refusal(reason::kOverloaded, "too many tokens are being checked"));
  // A look-up loads no game, since the caller may turn out to be nobody.
  referee_.store().LookUpSeats(
      id, plays ? Priority::kMoveLookup : Priority::kLookup,
      [this, &caller, claim = std::move(claim), done = std::move(done),
       lookup = std::move(lookup)](absl::StatusOr<Seats> seats) mutable {
        lookup = {};
        if (Is(seats.status(), reason::kOverloaded)) return done(seats.status());
        // A batch goes on without a damaged game, whose moves are rejected as they are judged.
        const bool skipped = claim.batch && absl::IsDataLoss(seats.status());
        if (!seats.ok() && !skipped)
          return done(Refusal(reason::kStoreUnavailable, "the secret can't be checked; try again"));
        const absl::Status status =
            skipped ? absl::OkStatus() : AuthorizeInGame(caller, claim, &*seats);
        if (!status.ok()) return done(status);
        claim.games.pop_back();
        FindInGames(caller, std::move(claim), std::move(done));
      });
}

absl::Status Gatekeeper::AuthorizeInGame(Caller& caller, const Claim& claim, const Seats* seats) {
  ASSIGN_OR_RETURN(const Player seat, FindSeat(caller, seats));
  if (!claim.batch) RETURN_IF_ERROR(CheckRights(seat, claim.access, claim.player));
  // A token is counted by its hash, which the salt sets apart even from a later game of the same
  // id.
  if (seat == Player::kNobody) {
    if (caller.kind != kSeat) caller.kind = kSpectator;
    return Count(caller, kSpectator, claim.stream, *seats->watch_token_hash);
  }
  // The call no longer counts as one outside the player's games.
  if (caller.kind == kPlayer) caller.counted.clear();
  RETURN_IF_ERROR(Count(caller, kSeat, claim.stream,
                        caller.key ? absl::StrCat(claim.games.back(), " ", caller.key->name)
                                   : seats->token_hashes[IndexOf(seat)]));
  caller.kind = kSeat;
  return absl::OkStatus();
}

absl::Status Gatekeeper::Count(Caller& caller, CallerKind kind, bool stream,
                               absl::string_view holder) {
  const Rights rights = RightsOf(kind);
  const int most = stream ? rights.max_streams : rights.max_calls;
  const std::string name = absl::StrCat(static_cast<int>(kind), stream ? "s" : "c", holder);
  if (most == INT_MAX || caller.counted.contains(name)) return absl::OkStatus();
  std::shared_ptr<void> hold = Hold(name, most);
  if (!hold) {
    return Refusal(stream ? reason::kTooManyStreams : reason::kOverloaded, rights.name,
                   " may have ", most, stream ? " streams open" : " calls in flight");
  }
  caller.counted[name] = std::move(hold);
  return absl::OkStatus();
}

absl::Status Gatekeeper::CountReview(Caller& caller) {
  caller.review = Hold("review " + Sha256(caller.secret), 1);
  if (caller.review) return absl::OkStatus();
  return Refusal(reason::kOverloaded, "this secret may have one review under way at a time");
}

std::shared_ptr<void> Gatekeeper::Hold(const std::string& name, int most) {
  MutexLock lock(mutex_);
  if (counts_[name] == most) return nullptr;
  ++counts_[name];
  return {this, [this, name](void*) {
            MutexLock again(mutex_);
            if (--counts_[name] == 0) counts_.erase(name);
          }};
}

}  // namespace tictactoe::service
