#pragma once

#include <cstdint>
#include <optional>

#include "client/players/player.h"
#include "tictactoe/client.h"

namespace tictactoe::players {

// Plays the moves that SuggestMove gives, for a side that can't be a bot's seat. It is on the clock
// as any player is, and gives up when it has no legal move.
class BotPlayer : public Player {
 public:
  BotPlayer(const Client& client, v1::BotLevel level, std::optional<int64_t> seed = {})
      : client_(client), level_(level), seed_(seed) {}

  absl::StatusOr<Choice> Choose(const Turn& turn) override;

 private:
  const Client& client_;
  const v1::BotLevel level_;
  const std::optional<int64_t> seed_;
};

}  // namespace tictactoe::players
