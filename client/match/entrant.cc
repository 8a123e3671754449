#include "client/match/entrant.h"

#include "client/players/bot_player.h"
#include "client/players/engine_player.h"

namespace tictactoe::match {

std::unique_ptr<players::Player> StartPlayer(const Client& client, const Entrant& entrant,
                                             const v1::Rules& rules) {
  if (entrant.remote()) return nullptr;
  if (entrant.bot()) return std::make_unique<players::BotPlayer>(client, entrant.level);
  return std::make_unique<players::EnginePlayer>(entrant.command, rules);
}

}  // namespace tictactoe::match
