#include "client/match/entrant.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/lib/status_macros.h"
#include "client/players/bot_player.h"
#include "client/players/gomocup_engine.h"
#include "client/players/python_agent.h"

namespace tictactoe::match {
namespace {

absl::StatusOr<players::Command> CommandOf(const Entrant& entrant) {
  if (entrant.kind != Entrant::Kind::kPython) return entrant.command;
  return players::PythonCommand(entrant.command.words.front(), entrant.command.folder);
}

// Such as ada-GAME_ID-X.log. A name is neither a path nor an option.
std::string LogFile(const Entrant& entrant, const ProgramOptions& options, const Seat& seat) {
  if (options.log_folder.empty()) return "";
  std::string stem = absl::StrCat(entrant.name, "-", seat.game_id, seat.player == 1 ? "-X" : "-O");
  for (char& c : stem) {
    if (absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != '-') c = '_';
  }
  if (stem.front() == '-') stem.front() = '_';
  return std::filesystem::path(options.log_folder) / (stem + ".log");
}

}  // namespace

absl::StatusOr<std::unique_ptr<players::Player>> StartPlayer(const Client& client,
                                                             const Entrant& entrant,
                                                             const ProgramOptions& options,
                                                             const Seat& seat) {
  ASSIGN_OR_RETURN(const players::Command command, CommandOf(entrant));
  const players::ProgramSetup setup{command, seat.rules, options.allowances,
                                    LogFile(entrant, options, seat), seat.on_illegal_tries};
  std::unique_ptr<players::Player> player;
  switch (entrant.kind) {
    case Entrant::Kind::kRemote:
      return player;
    case Entrant::Kind::kBot:
      player = std::make_unique<players::BotPlayer>(client, entrant.level);
      break;
    case Entrant::Kind::kEngine:
      player = std::make_unique<players::GomocupEngine>(setup);
      break;
    case Entrant::Kind::kAgent:
      player = std::make_unique<players::Agent>(setup);
      break;
    case Entrant::Kind::kPython:
      player = std::make_unique<players::PythonAgent>(setup);
      break;
  }
  if (absl::IsUnavailable(player->StartStatus())) return player->StartStatus();
  return player;
}

absl::Status CheckInstalled(const Entrant& entrant) {
  ASSIGN_OR_RETURN(const players::Command command, CommandOf(entrant));
  return command.words.empty() ? absl::OkStatus() : players::FindProgram(command).status();
}

absl::Status TryStart(const Client& client, const Entrant& entrant, const ProgramOptions& options,
                      const v1::Rules& rules) {
  const Seat seat{.game_id = "trial", .player = 1, .rules = rules};
  ASSIGN_OR_RETURN(const auto player, StartPlayer(client, entrant, options, seat));
  RETURN_IF_ERROR(player->StartStatus());
  std::error_code ignored;
  std::filesystem::remove(LogFile(entrant, options, seat), ignored);
  return absl::OkStatus();
}

}  // namespace tictactoe::match
