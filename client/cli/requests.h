#pragma once

// Turns what scripts and the command line say into the API's messages.

#include <string>

#include "client/formats/script.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::cli {

// What the game states, else what the command line does, else its format's defaults.
v1::Rules RulesFor(const formats::ScriptGame& game, const formats::StatedRules& flags);

// A move that names no player is next_player's, else player 1's.
v1::MoveRequest MoveRequestFor(const std::string& game_id, const formats::Move& move,
                               int move_number, int next_player);

v1::GetGameRequest GetGameRequestFor(const std::string& game_id);

}  // namespace tictactoe::cli
