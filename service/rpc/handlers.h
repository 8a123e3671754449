#pragma once

#include <memory>

#include "service/sessions/referee.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

// What each RPC means: checks a request, asks the referee, and fills in the response. It knows
// nothing of gRPC's calls and threads. Thread-safe.
//
// A request and its response must last until `done`, which runs once, on any thread, perhaps
// before Handle returns.
class Handlers {
 public:
  using Done = absl::AnyInvocable<void(absl::Status)>;

  explicit Handlers(Referee& referee) : referee_(referee) {}

  void Handle(const v1::CreateGameRequest& request, v1::CreateGameResponse& response, Done done);
  void Handle(const v1::MoveRequest& request, v1::MoveResponse& response, Done done);
  void Handle(const v1::GetGameRequest& request, v1::GetGameResponse& response, Done done);
  void Handle(const v1::ListMovesRequest& request, v1::ListMovesResponse& response, Done done);
  void Handle(const v1::ResignRequest& request, v1::ResignResponse& response, Done done);
  // One message of a Play stream. An error ends the stream.
  void Handle(const v1::PlayRequest& request, v1::PlayResponse& response, Done done);

  void StartWatch(const v1::WatchGameRequest& request, absl::AnyInvocable<void()> wake,
                  Callback<std::unique_ptr<Watch>> done);

 private:
  Referee& referee_;
};

}  // namespace tictactoe::service
