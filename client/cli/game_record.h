#pragma once

// A game on the server, as what the formats write.

#include <vector>

#include "client/formats/write_record.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {

// The moves that the game had when it was read, however many it has by now.
absl::StatusOr<std::vector<v1::PlayedMove>> MovesOf(const Client& client, const v1::Game& game);

formats::GameRecord RecordOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves);

// A .ttt script that replays the game and checks its result, whatever its rules.
std::string ScriptOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves);

}  // namespace tictactoe::cli
