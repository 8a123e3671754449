#pragma once

// The commands, each in a file of its name. main.cc turns the command line into these calls.

#include <string>
#include <vector>

#include "client/cli/context.h"
#include "client/formats/script.h"

namespace tictactoe::cli {

// The rules supply what a file doesn't state.
Exit Replay(const Context& context, const std::vector<std::string>& paths,
            const formats::StatedRules& rules);

// An empty id means a random one.
Exit New(const Context& context, const std::string& game_id, const formats::StatedRules& rules);

Exit Move(const Context& context, const std::string& game_id, const formats::Move& move);
Exit Show(const Context& context, const std::string& game_id);
Exit Watch(const Context& context, const std::string& game_id);
Exit Health(const Context& context);

}  // namespace tictactoe::cli
