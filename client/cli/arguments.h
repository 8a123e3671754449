#pragma once

// Readers of the command line's values. Each returns nothing for text that it can't read.

#include <optional>
#include <string>
#include <vector>

#include "client/formats/script.h"

namespace tictactoe::cli {

// Always decimal, where CLI11 would take 010 for 8.
std::optional<int> ParseInteger(const std::string& text);
// Above 0, because the API takes 0 to mean the default.
std::optional<int> ParseLength(const std::string& text);
std::optional<formats::BoardSize> ParseSize(const std::string& text);
std::optional<formats::Turns> ParseTurns(const std::string& text);
std::optional<int> ParsePlayer(const std::string& text);
// Any printable text: which ids are valid is for the server to say.
std::optional<std::string> ParseGameId(const std::string& text);
std::optional<std::vector<std::string>> ParseServers(const std::string& text);

}  // namespace tictactoe::cli
