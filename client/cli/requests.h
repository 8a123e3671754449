#pragma once

// Turns what scripts and the command line say into the API's messages.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "client/formats/script.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::cli {

inline constexpr int kMaxPageSize = 1000;

using Labels = std::map<std::string, std::string>;

// A game to create.
struct GameOptions {
  formats::StatedRules rules;
  absl::Duration per_move;
  absl::Duration total;
  absl::Duration increment;
  absl::Duration start_delay;
  Labels labels;
};

struct BotOptions {
  v1::BotLevel level = v1::BOT_LEVEL_UNSPECIFIED;
  std::optional<int64_t> seed;
};

// What the game states, else what the command line does, else its format's defaults.
v1::Rules RulesFor(const formats::ScriptGame& game, const formats::StatedRules& flags);

// The reverse, without the clock.
formats::StatedRules ToStatedRules(const v1::Rules& rules);

v1::CreateGameRequest CreateGameRequestFor(const std::string& game_id, const GameOptions& options);

// A move that names no player is next_player's, else player 1's.
v1::MoveRequest MoveRequestFor(const std::string& game_id, const formats::Move& move,
                               int move_number, int next_player);

v1::GetGameRequest GetGameRequestFor(const std::string& game_id);
v1::ResignRequest ResignRequestFor(const std::string& game_id, int player);
v1::SuggestMoveRequest SuggestMoveRequestFor(const std::string& game_id, int player,
                                             const BotOptions& bot);

}  // namespace tictactoe::cli
