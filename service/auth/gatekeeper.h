#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "service/auth/seat_limits.h"
#include "service/auth/secrets.h"
#include "service/base/budget.h"
#include "service/sessions/referee.h"

namespace tictactoe::service {

// Who may call a method. An API key always may, and so may anyone on an open server.
enum class Access {
  kKeysOnly,        // It isn't about an existing game, so a seat token is BAD_CREDENTIALS.
  kKeysOnlyInGame,  // A seat token is NOT_YOUR_SEAT in its own game, and BAD_CREDENTIALS elsewhere.
  kKeysAndSeats,    // A seat token may call it in its own games, but not as the other player.
};

// What a request needs its seat token to be good for.
struct SeatClaim {
  Access access = Access::kKeysOnly;
  bool stream = false;
  bool plays = false;
  std::vector<absl::string_view> games;  // They point into the request.
  int player = 0;                        // Whom the request acts as, if anybody.
};

// A caller who sent something shaped like a seat token. It lasts as long as the call.
struct SeatCaller {
  // Whether the token has turned out to sit in some game.
  bool proved() const { return !seats.empty(); }

  std::string token;
  // Checks the token again as the request is judged, because the game that it was checked against
  // may have been deleted by then, and its id reused.
  AccessCheck access_check;
  absl::flat_hash_map<SeatLimits::Use, SeatLimits::Slot> seats;
};

// The one place that decides who may do what. Thread-safe.
class Gatekeeper {
 public:
  Gatekeeper(const ApiKeys& keys, Referee& referee) : keys_(keys), referee_(referee) {}

  // Takes the authorization header. Gives null for a caller who may do anything.
  absl::StatusOr<std::unique_ptr<SeatCaller>> Identify(absl::string_view authorization) const;

  // Decides on one request, which may take a look in the store. The caller and the request must
  // last until `done`.
  void Prove(SeatCaller& caller, SeatClaim claim, StatusCallback done);

 private:
  // Proves claim.games from the back, and calls itself again after each look in the store.
  void ProveGames(SeatCaller& caller, SeatClaim claim, StatusCallback done);
  // Checks the token against one game's seats, and counts the call against its seat.
  absl::Status TakeSeat(SeatCaller& caller, const SeatClaim& claim,
                        absl::Span<const std::string> seat_hashes);

  const ApiKeys& keys_;
  Referee& referee_;
  SeatLimits seat_limits_;
  // Anybody can cause a look-up, so they get only part of what the server can do. Those for moves
  // have a part of their own.
  Budget lookups_{4096};
  Budget move_lookups_{4096};
};

absl::Status BadCredentials();

}  // namespace tictactoe::service
