#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/players/child_process.h"
#include "client/players/player_clock.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::players {

// Whether the protocol can express the rules, which must have their defaults filled in.
absl::Status CheckGomocupRules(const v1::Rules& rules);

// An engine that speaks the Gomocup protocol, for one game. Errors read on from its name, as in
// "crashed with signal 11", are printable, and quote the last that it said.
class GomocupEngine {
 public:
  // Returns once the engine has accepted the board. UNAVAILABLE if its program can't be run, and
  // FAILED_PRECONDITION if it won't play by these rules.
  static absl::StatusOr<std::unique_ptr<GomocupEngine>> Start(
      const std::vector<std::string>& command, const v1::Rules& rules);
  ~GomocupEngine();

  // The engine's move for `player`, after the marks that stand, in the order played. It may be
  // illegal.
  absl::StatusOr<v1::Cell> Choose(const std::vector<v1::PlayedMove>& marks, int player,
                                  const TimeControl& time);
  // What the last Choose took of the engine's time.
  absl::Duration time_taken() const { return process_->time_taken(); }

 private:
  GomocupEngine(std::unique_ptr<ChildProcess> process, int rule)
      : process_(std::move(process)), rule_(rule) {}

  // Sends the lines, and gives the first line of the answer that passes the test.
  absl::StatusOr<std::string> Ask(const std::string& lines, absl::Duration limit,
                                  bool (*is_answer)(absl::string_view));
  // The command that asks for a move after these lines of BOARD.
  std::string PositionCommand(const std::vector<std::string>& stones) const;

  const std::unique_ptr<ChildProcess> process_;
  const int rule_;
  // The marks as it knows them, which end with its last answer. Empty before the first.
  std::vector<std::string> known_;
};

// `x,y`, with nothing else on the line.
std::optional<v1::Cell> ParseGomocupCell(absl::string_view line);

}  // namespace tictactoe::players
