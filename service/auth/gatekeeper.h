#pragma once

#include <vector>

#include "service/auth/secrets.h"
#include "service/sessions/referee.h"

namespace tictactoe::service {

// Who is making one call.
struct Caller {
  CallerKind kind = CallerKind::kAdmin;
  std::shared_ptr<const KeyHolder> key;  // Null if the call bears none.
  std::string secret;
  // Checks a seat or a spectator again as the request is judged, because the game that it was found
  // in may have been deleted by then, and its id reused. On an open server this is the only check.
  AccessCheck access_check;
  // What the call counts against, by holder. Each counts until it is dropped.
  absl::flat_hash_map<std::string, std::shared_ptr<void>> counted;
  // The same for the one review that its secret may have under way.
  std::shared_ptr<void> review;
};

// What a request needs its caller to be allowed.
struct Claim {
  Access access = kCreatesGame;
  bool stream = false;
  bool batch = false;  // The request is one of a stream's, and its moves are each checked later.
  std::vector<absl::string_view> games;  // The views point into the request.
  Player player = Player::kNobody;       // Whom the request acts as, if anybody.
  absl::string_view player_name;         // Whose games the request asks for.
};

// What a caller is told about a game that isn't its own, whether or not that exists.
absl::Status AccessDenied(const Caller& caller);

// The one place that decides who may do what. Thread-safe.
class Gatekeeper {
 public:
  Gatekeeper(const KeyRing& keys, Referee& referee) : keys_(keys), referee_(referee) {}

  // Fills in the caller from the authorization header, and refuses one that no request could get
  // in. The key is set even then.
  absl::Status Identify(absl::string_view authorization, Access access, bool stream,
                        Caller& caller);
  // Whether any key that Identify found is still there, with the same rights.
  bool StillHoldsKey(const Caller& caller) const;

  // Decides on one request, which may take a look in the store. The caller and the request must
  // last until `done`.
  void Authorize(Caller& caller, Claim claim, StatusCallback done);

 private:
  // Finds the caller in claim.games, from the back. Calls itself after each look in the store.
  void FindInGames(Caller& caller, Claim claim, StatusCallback done);
  // Checks the caller against the last of claim.games, and counts the call against its place there.
  absl::Status AuthorizeInGame(Caller& caller, const Claim& claim, const Seats* seats);
  // Counts the call against a holder of that kind. TOO_MANY_STREAMS or OVERLOADED at its limit.
  absl::Status Count(Caller& caller, CallerKind kind, bool stream, absl::string_view holder);
  // Refuses a second review with the caller's secret.
  absl::Status CountReview(Caller& caller);
  // Adds one to a count, until the result is dropped. Null if the count is at `most`.
  std::shared_ptr<void> Hold(const std::string& name, int most);

  const KeyRing& keys_;
  Referee& referee_;
  // Anybody can cause a look-up, so look-ups get only part of what the server can do.
  Budget lookups_{4096};
  Budget move_lookups_{4096};
  Mutex mutex_;
  absl::flat_hash_map<std::string, int> counts_ ABSL_GUARDED_BY(mutex_);  // As in Caller::counted.
};

}  // namespace tictactoe::service
