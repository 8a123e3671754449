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

// Sets the rules that are stated, and leaves the others as they are.
void Overlay(const formats::StatedRules& stated, v1::Rules& rules);
// The reverse, without the clock.
formats::StatedRules ToStatedRules(const v1::Rules& rules);

v1::CreateGameRequest CreateGameRequestFor(const std::string& game_id, const GameOptions& options);

// A move that names no player is next_player's, else player 1's.
v1::MoveRequest MoveRequestFor(const std::string& game_id, const formats::Move& move,
                               int move_number, int next_player);

// A request that names the game, and the player if one is given.
template <typename Request>
Request RequestFor(const std::string& game_id, std::same_as<int> auto... player) {
  Request request;
  request.set_game_id(game_id);
  (request.set_player(player), ...);
  return request;
}

v1::SuggestMoveRequest SuggestMoveRequestFor(const std::string& game_id, int player,
                                             const BotOptions& bot);

}  // namespace tictactoe::cli
