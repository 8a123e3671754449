#pragma once

// Turns what scripts and the command line say into the API's messages.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "client/cli/output/mark.h"
#include "client/formats/record.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::cli {

inline constexpr int kMaxPageSize = 1000;

using Labels = std::map<std::string, std::string>;

// Which games a command is about.
struct Filter {
  template <typename Request>
  Request ToRequest() const {
    Request request;
    request.mutable_labels()->insert(labels.begin(), labels.end());
    request.set_player(player);
    return request;
  }

  bool empty() const { return labels.empty() && player.empty(); }

  Labels labels;
  std::string player;
};

// A game to create.
struct GameOptions {
  formats::StatedRules rules;
  absl::Duration per_move;
  absl::Duration total;
  absl::Duration increment;
  absl::Duration start_delay;
  absl::Duration outage_grace;
  bool untimed_first_move = false;
  Labels labels;
};

struct BotOptions {
  v1::BotLevel level = v1::BOT_LEVEL_UNSPECIFIED;
  std::optional<int64_t> seed;
};

v1::Rules ToProto(const formats::StatedRules& stated);
// The reverse, without the clock.
formats::StatedRules ToStatedRules(const v1::Rules& rules);

formats::Outcome OutcomeOf(const v1::GameStatus& status);

v1::CreateGameRequest CreateGameRequestFor(const std::string& game_id, const GameOptions& options);

// A move that names no player is next_player's, else player 1's.
v1::MoveRequest MoveRequestFor(const v1::Game& game, const formats::Move& move, int move_number,
                               int next_player);

// Only for a draw, an abort or a forfeit.
v1::EndGameRequest EndGameRequestFor(const std::string& game_id, formats::End end,
                                     const std::string& note);

// The call is safe to retry, and is refused if the game has moved on from that status.
v1::TakeBackRequest TakeBackRequestFor(const std::string& game_id, const v1::GameStatus& status,
                                       int count);

// The mark that a move placed, given its answer. Nothing if it was illegal, and lost.
std::optional<Mark> MarkPlacedBy(const v1::MoveRequest& move, const v1::GameStatus& answer);

// A request that names the game, and the player if one is given.
template <typename Request>
Request RequestFor(const std::string& game_id, std::same_as<int> auto... player) {
  Request request;
  request.set_game_id(game_id);
  (request.set_player(player), ...);
  return request;
}

v1::Bot BotFor(int player, const BotOptions& options);

v1::OpenOffer OfferBy(int player, v1::OfferKind kind);

v1::SuggestMoveRequest SuggestMoveRequestFor(const std::string& game_id, int player,
                                             const BotOptions& bot);

}  // namespace tictactoe::cli
