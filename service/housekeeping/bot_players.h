#pragma once

#include <thread>
#include <vector>

#include "service/sessions/session_table.h"
#include "service/telemetry/metrics.h"

namespace tictactoe::service {

// Makes the bots' moves in the games that the sessions queue, on threads of low priority.
//
// A search holds no lock, and its move is dropped if the game has moved on. So of two servers that
// search for one turn, one plays it. A turn that fails for any reason is queued again by the
// Housekeeper's sweep. Destruction waits for the searches that are running.
class BotPlayers {
 public:
  // `metrics` may be null.
  BotPlayers(SessionTable& sessions, int threads_for_each_queue, Metrics* metrics);
  ~BotPlayers() { Stop(); }

  // No further search starts, and a long one ends early, with no move. Doesn't wait.
  void Stop();

 private:
  void Serve(BotTurns::Queue queue, const std::stop_token& stop);
  // Returns once the move has been submitted, or at once if no bot is on turn any longer. `done` is
  // told whether a move was played.
  void PlayTurn(const std::string& game_id, BotTurns::Queue queue, const std::stop_token& stop,
                Callback<bool> done);

  SessionTable& sessions_;
  Metrics* const metrics_;
  std::vector<std::jthread> threads_;
};

}  // namespace tictactoe::service
