#pragma once

// The commands, each in a file of its name. main.cc turns the command line into these calls.

#include <optional>
#include <string>
#include <vector>

#include "client/cli/context.h"
#include "client/cli/requests.h"
#include "client/formats/script.h"

namespace tictactoe::cli {

// The rules supply what a file doesn't state.
Exit Replay(const Context& context, const std::vector<std::string>& paths,
            const formats::StatedRules& rules);

// An empty id means a random one.
Exit New(const Context& context, const std::string& game_id, const GameOptions& options);

// An empty id means a new game against the bot, which joins any other game only if given a level.
// Player 0 is X in a new game, else whoever is next.
Exit Play(const Context& context, const std::string& game_id, int player,
          const GameOptions& options, const BotOptions& bot);

// Player 0 is whoever is next.
Exit Hint(const Context& context, const std::string& game_id, int player, const BotOptions& bot);

Exit List(const Context& context, v1::GameState state, const Labels& labels,
          std::optional<int> limit);

Exit Move(const Context& context, const std::string& game_id, const formats::Move& move);
Exit Resign(const Context& context, const std::string& game_id, int player);
Exit Show(const Context& context, const std::string& game_id);
Exit Watch(const Context& context, const std::string& game_id);
Exit Export(const Context& context, const std::string& game_id);
Exit Delete(const Context& context, const std::string& game_id);
Exit Health(const Context& context);

}  // namespace tictactoe::cli
