#pragma once

#include <string>

#include "client/formats/script.h"

namespace tictactoe::formats {

// Each is left out if empty, and stays on one line whatever it holds.
struct Comments {
  std::string title;
  std::string resignation;
};

// The game's stated rules and its steps, in the native format.
std::string WriteScript(const ScriptGame& game, const Comments& comments = {});

}  // namespace tictactoe::formats
