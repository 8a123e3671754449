#include "client/cli/commands/arguments.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/cli/output/terminal.h"
#include "client/formats/native.h"

namespace tictactoe::cli {

std::optional<int> ParseInteger(const std::string& text) {
  int value = 0;
  return absl::SimpleAtoi(text, &value) ? std::optional(value) : std::nullopt;
}

std::optional<int> ParseLength(const std::string& text) {
  const std::optional<int> length = ParseInteger(text);
  return length > 0 ? length : std::nullopt;
}

std::optional<formats::BoardSize> ParseSize(const std::string& text) {
  const std::vector<std::string> sides = absl::StrSplit(text, absl::ByAnyChar("xX"));
  const std::optional<int> rows = ParseLength(sides.front());
  const std::optional<int> cols = ParseLength(sides.back());
  if (sides.size() > 2 || !rows || !cols) return std::nullopt;
  return formats::BoardSize{*rows, *cols};
}

std::optional<formats::Turns> ParseTurns(const std::string& text) {
  for (const auto& [name, turns] : formats::kTurnNames) {
    if (absl::EqualsIgnoreCase(text, name)) return turns;
  }
  return std::nullopt;
}

std::optional<int> ParsePlayer(const std::string& text) {
  if (text == "1" || absl::EqualsIgnoreCase(text, "x")) return 1;
  if (text == "2" || absl::EqualsIgnoreCase(text, "o")) return 2;
  return std::nullopt;
}

std::optional<std::string> ParseGameId(const std::string& text) {
  return !text.empty() && Printable(text) == text ? std::optional(text) : std::nullopt;
}

std::optional<std::vector<std::string>> ParseServers(const std::string& text) {
  std::vector<std::string> servers = absl::StrSplit(text, ',');
  for (std::string& server : servers) {
    absl::StripAsciiWhitespace(&server);
    const bool is_url = server.starts_with("http://") || server.starts_with("https://");
    if (is_url || !absl::StrContains(server, ':')) return std::nullopt;
  }
  return servers;
}

std::optional<std::string> ParsePath(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

std::optional<int64_t> ParseSeed(const std::string& text) {
  int64_t seed = 0;
  return absl::SimpleAtoi(text, &seed) ? std::optional(seed) : std::nullopt;
}

std::optional<v1::BotLevel> ParseLevel(const std::string& text) {
  const std::string word = absl::AsciiStrToLower(text);
  if (word == "easy") return v1::BOT_LEVEL_EASY;
  if (word == "medium") return v1::BOT_LEVEL_MEDIUM;
  if (word == "best") return v1::BOT_LEVEL_BEST;
  return std::nullopt;
}

std::optional<v1::GameState> ParseState(const std::string& text) {
  const std::string word = absl::AsciiStrToLower(text);
  if (word == "in-progress" || word == "in_progress") return v1::GAME_STATE_IN_PROGRESS;
  if (word == "won") return v1::GAME_STATE_WON;
  if (word == "drawn") return v1::GAME_STATE_DRAWN;
  return std::nullopt;
}

std::optional<absl::Duration> ParseDuration(const std::string& text) {
  absl::Duration duration;
  const bool valid = absl::ParseDuration(text, &duration) && duration >= absl::ZeroDuration() &&
                     duration < absl::InfiniteDuration();
  return valid ? std::optional(duration) : std::nullopt;
}

std::optional<std::pair<std::string, std::string>> ParseLabel(const std::string& text) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || !IsUtf8(text)) return std::nullopt;
  return std::pair(text.substr(0, equals), text.substr(equals + 1));
}

}  // namespace tictactoe::cli
