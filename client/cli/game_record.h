#pragma once

// A game on the server, as what the formats write.

#include <vector>

#include "client/cli/output/json.h"
#include "client/formats/write/write.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {

// The moves that the game had when it was read, however many it has by now.
absl::StatusOr<std::vector<v1::PlayedMove>> MovesOf(const Client& client, const v1::Game& game);

formats::Record RecordOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves);

// A .ttt script that replays the game and checks its result, whatever its rules.
std::string ScriptOf(const v1::Game& game, const formats::Record& record);

// The game as `export` gives it in CSV and JSON Lines. Every game has the same keys.
Json ExportRowOf(const v1::Game& game, const formats::Record& record);

// The label that has the date that an imported game's file gave it.
inline constexpr char kDateLabel[] = "date";
// Those that have its names, if they aren't the two different ones that players must be.
inline constexpr const char* kNameLabels[] = {"player_1", "player_2"};

}  // namespace tictactoe::cli
