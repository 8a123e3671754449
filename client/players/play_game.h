#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <stop_token>
#include <string>

#include "client/players/player.h"
#include "tictactoe/client.h"

namespace tictactoe::players {

// X, then O. A null side is played elsewhere: by someone else, or from a bot's seat.
using Sides = std::array<Player*, 2>;

// Whether the server plays that side itself. `game` is a Game or a CreateGameRequest.
bool IsBotsSeat(const auto& game, int player) {
  return std::ranges::count(game.bots(), player, &v1::Bot::player) > 0;
}

// Ends the game against a player who has given up.
using OnGiveUp = std::function<absl::Status(int player, const std::string& why)>;

// The usual way to do that.
absl::Status Resign(const Client& client, const std::string& game_id, int player);

// Plays the sides that are given until the game is over or a person leaves, and returns the game as
// it then stands. Where the rules let either side move, programs take turns, and X opens. CANCELLED
// if a stop is requested, and GAME_NOT_FOUND if the game is deleted.
absl::StatusOr<v1::Game> PlayGame(const Client& client, const v1::Game& game, Sides sides,
                                  const OnGiveUp& on_give_up, const std::stop_token& stop = {});

}  // namespace tictactoe::players
