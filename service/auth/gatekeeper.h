#pragma once

#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "service/api/access.h"
#include "service/auth/seat_limits.h"
#include "service/auth/secrets.h"
#include "service/base/budget.h"
#include "service/sessions/referee.h"

namespace tictactoe::service {

// The standing of a call that came with a seat token. It lasts as long as the call.
struct SeatCaller {
  std::string token;
  // Asks again as the request is judged, because the game that the token was checked against may
  // have been deleted by then, and its id reused.
  AccessCheck guard;
  absl::flat_hash_map<SeatLimits::Use, SeatLimits::Slot> seats;
};

// The one place that decides who may do what. Thread-safe.
class Gatekeeper {
 public:
  using Done = absl::AnyInvocable<void(absl::Status)>;

  Gatekeeper(const ApiKeys& keys, Referee& referee) : keys_(keys), referee_(referee) {}

  bool open() const { return keys_.open(); }

  // From the authorization header, on a server that is not open. Null: an API key.
  absl::StatusOr<std::unique_ptr<SeatCaller>> Identify(absl::string_view authorization) const;

  // Decides on one request. The caller and the request must last until `done`, which runs once, on
  // any thread, perhaps before this returns.
  void Admit(SeatCaller& caller, Access access, Done done);

 private:
  // Goes through access.games from the back.
  void AdmitToGames(SeatCaller& caller, Access access, Done done);
  absl::Status TakeSeat(SeatCaller& caller, const Access& access, const GameRecord* game);

  const ApiKeys& keys_;
  Referee& referee_;
  SeatLimits seat_limits_;
  // Anybody can cause a look-up, so they get only part of what the server can do.
  Budget lookups_{4096};
};

absl::Status BadCredentials();

}  // namespace tictactoe::service
