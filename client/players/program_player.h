#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/players/child_process.h"
#include "client/players/player.h"
#include "client/players/player_clock.h"

namespace tictactoe::players {

// What a program is let off.
struct Allowances {
  absl::Duration startup = absl::Seconds(10);  // The time to start, which no clock counts.
  absl::Duration margin = absl::Seconds(1);    // The overrun that is let pass.
  int illegal_tries = 0;                       // How often in a game an agent is asked again.
};

// How to run a program for one game.
struct ProgramSetup {
  Command command;
  v1::Rules
      rules;  // With their defaults. Their clock times it, even if the server's game has none.
  Allowances allowances;
  std::string log_file;  // Empty: none.
  // If set, it is told how often the program has been asked again in this game, before the move
  // that follows is played. An error is returned by Choose.
  std::function<absl::Status(int count)> on_illegal_tries;
};

// A program that plays one game. It is started at once, so that this costs it no time, and gives up
// if it fails, overruns or has a move refused as illegal. A subclass speaks its protocol.
class ProgramPlayer : public Player {
 public:
  absl::StatusOr<Choice> Choose(const Turn& turn) final;
  absl::Status StartStatus() const final { return start_status_; }

 protected:
  // Starts the program, unless `can_play` is an error.
  ProgramPlayer(ProgramSetup setup, const absl::Status& can_play);

  // The program's move, which may be illegal. The exchange has begun, and Await enforces its limit.
  // An error reads on from the program's name.
  virtual absl::StatusOr<Move> Ask(const Turn& turn, const TimeControl& time) = 0;

  // Awaits an answer in Ask, or before the first turn an answer that the program is ready. An error
  // names the limit. With a `longest_wait`, DEADLINE_EXCEEDED may come before that limit.
  absl::StatusOr<std::string> Await(absl::FunctionRef<bool(absl::string_view)> is_answer,
                                    absl::Duration longest_wait = absl::InfiniteDuration());
  // What this turn has so far cost the program's clock.
  absl::Duration TimeCharged() const;
  // The failure, with a quotation of the last that the program said.
  absl::Status WithLastWords(const absl::Status& failure) const;

  const ProgramSetup setup_;
  std::unique_ptr<ChildProcess> process_;  // Null if it couldn't be started.
  absl::Status start_status_;
  // Time that the next turn has on top of its clock, for a program that may still be starting.
  absl::Duration time_to_start_;
  int illegal_tries_ = 0;

 private:
  Choice GiveUpAs(absl::string_view why);

  PlayerClock clock_;
  std::optional<absl::Duration> turn_limit_;  // Absent before the first turn.
};

}  // namespace tictactoe::players
