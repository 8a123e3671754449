#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "service/auth/caller_limits.h"
#include "service/auth/secrets.h"
#include "service/base/budget.h"
#include "service/sessions/referee.h"

namespace tictactoe::service {

// What a method does, which says who may call it. An admin's key always may, and so may anyone on
// an open server. A seat is a seat token, or a player key in a game that names it.
enum class Access {
  kCreatesGame,  // Nobody else.
  kRunsGame,     // Nobody else, but a seat or a spectator of that game is told NOT_YOUR_SEAT.
  kPlaysInGame,  // A seat, though not as the other player.
  kReadsGame,    // A seat, a spectator or a reader key.
  kListsGames,   // A reader key, or a player key that asks for its own games.
  kCountsGames,  // A reader key or a player key.
};

constexpr bool IsAboutAGame(Access access) {
  return access == Access::kRunsGame || access == Access::kPlaysInGame ||
         access == Access::kReadsGame;
}

// What a request needs its caller to be allowed.
struct Claim {
  Access access = Access::kCreatesGame;
  bool watches = false;  // It opens a stream of responses.
  bool batch = false;    // It is one of a stream's requests, whose moves are each checked later.
  std::vector<absl::string_view> games;  // The views point into the request.
  int player = 0;                        // Whom the request acts as, if anybody.
  absl::string_view player_name;         // Whose games it asks for.
};

// A caller who may not do everything. It lasts as long as the call.
struct LimitedCaller {
  bool is_reader() const { return key && key->role == Role::kReader; }
  // Whether it has turned out only to look on.
  bool is_onlooker() const { return is_reader() || (spectator && !seated); }
  // What it is told about a game that isn't its own, whether or not that exists.
  absl::Status RefuseAsStranger() const;

  std::optional<KeyHolder> key;  // Or else it sent something shaped like a token.
  std::string token;
  bool seated = false;  // These two say what it has proved to be in some game.
  bool spectator = false;
  // Checks it again as the request is judged, because the game that it was checked against may have
  // been deleted by then, and its id reused. Null for a reader.
  AccessCheck access_check;
  absl::flat_hash_map<CallerLimits::Use, CallerLimits::Slot> slots_in_games;
  CallerLimits::Slot slot_outside_games;
};

// The one place that decides who may do what. Thread-safe.
class Gatekeeper {
 public:
  Gatekeeper(const KeyRing& keys, Referee& referee) : keys_(keys), referee_(referee) {}

  // Takes the authorization header, and refuses a caller whom no request could get in. Gives null
  // for one who may do anything. Sets `key` if the header bears one, even for a refusal.
  absl::StatusOr<std::unique_ptr<LimitedCaller>> Identify(absl::string_view authorization,
                                                          Access access, bool stream,
                                                          std::shared_ptr<const KeyHolder>& key);
  // Whether the key that Identify found is still there, with the same rights.
  absl::Status CheckKeyStillHolds(absl::string_view authorization, const KeyHolder& key) const;

  // Decides on one request, which may take a look in the store. The caller and the request must
  // last until `done`.
  void Prove(LimitedCaller& caller, Claim claim, StatusCallback done);

 private:
  // Proves claim.games from the back, and calls itself again after each look in the store.
  void ProveGames(LimitedCaller& caller, Claim claim, StatusCallback done);
  // Checks the caller against the last of claim.games, and counts the call against its place there.
  absl::Status TakePlace(LimitedCaller& caller, const Claim& claim, const Seats* seats);

  const KeyRing& keys_;
  Referee& referee_;
  CallerLimits limits_;
  // Anybody can cause a look-up, so they get only part of what the server can do. Those for moves
  // have a part of their own.
  Budget lookups_{4096};
  Budget move_lookups_{4096};
};

}  // namespace tictactoe::service
