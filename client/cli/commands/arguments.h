#pragma once

// Readers of the command line's values. Each returns nothing for text that it can't read.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "client/formats/script.h"
#include "tictactoe/v1/game_service.pb.h"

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
// Not empty, because ClientOptions takes that to mean no file.
std::optional<std::string> ParsePath(const std::string& text);
std::optional<int64_t> ParseSeed(const std::string& text);
std::optional<v1::BotLevel> ParseLevel(const std::string& text);
std::optional<v1::GameState> ParseState(const std::string& text);
// Finite and not negative, with its unit: 90s, 1h30m.
std::optional<absl::Duration> ParseDuration(const std::string& text);
// KEY=VALUE in UTF-8, split at the first =.
std::optional<std::pair<std::string, std::string>> ParseLabel(const std::string& text);

}  // namespace tictactoe::cli
