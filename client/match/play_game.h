#pragma once

#include <array>
#include <functional>
#include <memory>
#include <stop_token>

#include "client/match/gomocup_engine.h"
#include "tictactoe/client.h"

namespace tictactoe::match {

// Who makes a side's moves: an engine, the server's bot, or with neither someone elsewhere.
struct Entrant {
  bool remote() const { return command.empty() && level == v1::BOT_LEVEL_UNSPECIFIED; }

  std::string name;
  std::vector<std::string> command;
  v1::BotLevel level = v1::BOT_LEVEL_UNSPECIFIED;
};

// An entrant who is ready to play one game.
struct Seat {
  // An engine is started now, so that this costs it no time. If it fails to, it loses on its first
  // turn.
  static Seat For(const Entrant& entrant, const v1::Rules& rules);

  Entrant entrant;
  absl::StatusOr<std::unique_ptr<GomocupEngine>> engine = nullptr;
};

// Ends the game against a player who has failed, for the reason given.
using GiveUp = std::function<absl::Status(int player, const std::string& why)>;

// Makes the moves of the seats that aren't remote until the game is over, or a stop is requested.
// Engines keep to the game's clock. If it has none, they are timed here by `own_clock`.
absl::Status PlayGame(const Client& client, const v1::Game& game, std::array<Seat, 2> seats,
                      const v1::Clock& own_clock, const GiveUp& give_up,
                      const std::stop_token& stop);

}  // namespace tictactoe::match
