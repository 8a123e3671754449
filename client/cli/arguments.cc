#include "client/cli/arguments.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/cli/terminal.h"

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
  const std::string word = absl::AsciiStrToLower(text);
  if (word == "alternate") return formats::Turns::kAlternate;
  if (word == "x-first") return formats::Turns::kXFirst;
  if (word == "o-first") return formats::Turns::kOFirst;
  if (word == "free") return formats::Turns::kFree;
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

}  // namespace tictactoe::cli
