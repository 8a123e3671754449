#pragma once

// What --json prints. Each function returns one line of ASCII, with its newline.

#include <string>

#include "client/cli/replay/script_player.h"

namespace tictactoe::cli {

// With the proto's field names, and zero values too.
std::string JsonLine(const google::protobuf::Message& message);

std::string JsonLine(const absl::Status& error);

std::string ScriptJsonLine(const std::string& game_id, const std::string& script);

// Bytes of the file's name that aren't UTF-8 become U+FFFD.
std::string JsonLine(const std::string& file, const Replayed& replayed);

}  // namespace tictactoe::cli
