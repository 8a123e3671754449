#pragma once

// An imported game's id follows from the game, so that importing it again finds it. Users' stored
// games depend on how, so that must not change.

#include <string>

#include "client/formats/record.h"

namespace tictactoe::cli {

// A digest of the game's rules, moves, stated outcome, players and date. How a file spells the
// first three doesn't count.
std::string FingerprintOf(const formats::Record& record);

// `place` is how many games with the same fingerprint come before this one in its file.
std::string ImportedId(const std::string& fingerprint, int place);

}  // namespace tictactoe::cli
