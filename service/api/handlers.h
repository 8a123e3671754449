#pragma once

#include <memory>

#include "service/auth/secrets.h"
#include "service/base/budget.h"
#include "service/bot/bot_pool.h"
#include "service/sessions/referee.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

inline constexpr int kMaxMovesPerPlayRequest = 1024;

// What a call brings besides its request.
struct CallContext {
  std::chrono::system_clock::time_point deadline;
  const AccessCheck* guard;  // Null for a caller who may do anything.
};

// What each RPC means: checks a request, asks the referee, and fills in the response. It knows
// nothing of gRPC's calls and threads. Thread-safe.
//
// A request and its response must last until `done`, which runs once, on any thread, perhaps
// before Handle returns.
class Handlers {
 public:
  using Done = absl::AnyInvocable<void(absl::Status)>;

  Handlers(Referee& referee, BotPool& bots, const ApiKeys& keys)
      : referee_(referee), bots_(bots), keys_(keys) {}

  void Handle(const v1::CreateGameRequest& request, v1::CreateGameResponse& response,
              const CallContext& terms, Done done);
  void Handle(const v1::MoveRequest& request, v1::MoveResponse& response, const CallContext& terms,
              Done done);
  void Handle(const v1::GetGameRequest& request, v1::GetGameResponse& response,
              const CallContext& terms, Done done);
  void Handle(const v1::ListMovesRequest& request, v1::ListMovesResponse& response,
              const CallContext& terms, Done done);
  void Handle(const v1::ResignRequest& request, v1::ResignResponse& response,
              const CallContext& terms, Done done);
  void Handle(const v1::SuggestMoveRequest& request, v1::SuggestMoveResponse& response,
              const CallContext& terms, Done done);
  void Handle(const v1::ListGamesRequest& request, v1::ListGamesResponse& response,
              const CallContext& terms, Done done);
  void Handle(const v1::DeleteGameRequest& request, v1::DeleteGameResponse& response,
              const CallContext& terms, Done done);
  // One message of a Play stream. An error ends the stream.
  void Handle(const v1::PlayRequest& request, v1::PlayResponse& response, const CallContext& terms,
              Done done);

  void StartWatch(const v1::WatchGameRequest& request, const CallContext& terms,
                  absl::AnyInvocable<void()> wake, Callback<std::unique_ptr<Watch>> done);

 private:
  // A malformed move never reaches its session, but NOT_YOUR_SEAT still comes first.
  absl::Status FirstRefusal(const v1::MoveRequest& move, const absl::Status& malformed,
                            const CallContext& terms);

  Referee& referee_;
  BotPool& bots_;
  const ApiKeys& keys_;
  Budget games_being_listed_{500'000};
};

}  // namespace tictactoe::service
