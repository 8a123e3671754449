#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/players/program_player.h"
#include "tictactoe/client.h"

namespace tictactoe::match {

inline constexpr size_t kMaxNameBytes = 64;  // As the API has it.

// Who makes a side's moves.
struct Entrant {
  enum class Kind { kRemote, kBot, kEngine, kAgent, kPython };

  std::string name;
  Kind kind = Kind::kRemote;
  v1::BotLevel level = v1::BOT_LEVEL_UNSPECIFIED;  // A bot's.
  players::Command command;  // An engine's or an agent's. For Python, its one word is the file.
};

// What holds for every program that a match or autoplay runs.
struct ProgramOptions {
  players::Allowances allowances;
  std::string log_folder;  // It must exist. Empty: no logs.
};

// One side of one game.
struct Seat {
  std::string game_id;
  int player = 0;
  v1::Rules rules;                                          // As in ProgramSetup.
  std::function<absl::Status(int count)> on_illegal_tries;  // Likewise.
};

// The entrant's player for that seat. Null for a remote entrant. Errors read on from the entrant's
// name, and mean that its program or file is missing, or its log can't be written.
absl::StatusOr<std::unique_ptr<players::Player>> StartPlayer(const Client& client,
                                                             const Entrant& entrant,
                                                             const ProgramOptions& options,
                                                             const Seat& seat);

// Finds the entrant's program and file, if it has them, but runs nothing. Errors are StartPlayer's.
absl::Status CheckInstalled(const Entrant& entrant);

// Starts the entrant outside any game, and ends it again. Gives an error of StartPlayer's, or else
// the player's StartStatus. Its log is kept only if it fails.
absl::Status TryStart(const Client& client, const Entrant& entrant, const ProgramOptions& options,
                      const v1::Rules& rules);

}  // namespace tictactoe::match
