#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/players/player.h"
#include "tictactoe/client.h"

namespace tictactoe::match {

// Who makes a side's moves: an engine, the server's bot, or with neither someone elsewhere.
struct Entrant {
  bool bot() const { return level != v1::BOT_LEVEL_UNSPECIFIED; }
  bool remote() const { return command.empty() && !bot(); }

  std::string name;
  std::vector<std::string> command;
  v1::BotLevel level = v1::BOT_LEVEL_UNSPECIFIED;
};

// The entrant's player for one game, which keeps to the rules' clock. Null for a remote entrant.
std::unique_ptr<players::Player> StartPlayer(const Client& client, const Entrant& entrant,
                                             const v1::Rules& rules);

}  // namespace tictactoe::match
