#pragma once

// The options that several commands have, and readers of options' values. A reader returns nothing
// for text that it can't read.

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "client/cli/command.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

inline constexpr char kAnyPlayerHelp[] = "1, 2, X or O; by default whoever is next";

void AddGameId(Command& command, std::string& game_id);
void AddRuleOptions(Command& command, formats::StatedRules& rules);

// The labels and the player that pick games.
void AddFilterOptions(Command& command, Filter& filter);
// The rules, the clock and the labels.
void AddGameOptions(Command& command, GameOptions& game);
void AddBotOptions(Command& command, BotOptions& bot);

// A command that takes only a game's id.
Command CommandOnGame(const std::string& name, const std::string& help,
                      Exit (*run)(const Context&, const std::string& game_id));

// Always decimal, where CLI11 would take 010 for 8.
template <typename Integer = int>
std::optional<Integer> ParseInteger(const std::string& text) {
  Integer value = 0;
  return absl::SimpleAtoi(text, &value) ? std::optional(value) : std::nullopt;
}

// The reader of a word, in any case, from a table of (word, value) pairs.
template <typename Word, typename Value, size_t kSize>
class OneOf {
 public:
  explicit OneOf(const std::pair<Word, Value> (&table)[kSize]) : table_(table) {}

  std::optional<Value> operator()(const std::string& text) const {
    for (const auto& [word, value] : table_) {
      // `in_progress` is how JSON spells `in-progress`.
      if (absl::EqualsIgnoreCase(absl::StrReplaceAll(text, {{"_", "-"}}), word)) return value;
    }
    return std::nullopt;
  }

  std::vector<std::string> choices() const {
    std::vector<std::string> words;
    for (const auto& entry : table_) words.emplace_back(entry.first);
    return words;
  }

 private:
  const std::pair<Word, Value> (&table_)[kSize];
};

inline constexpr std::pair<const char*, int> kPlayers[] = {{"1", 1}, {"x", 1}, {"2", 2}, {"o", 2}};
inline constexpr std::pair<const char*, v1::BotLevel> kLevels[] = {
    {"easy", v1::BOT_LEVEL_EASY}, {"medium", v1::BOT_LEVEL_MEDIUM}, {"best", v1::BOT_LEVEL_BEST}};

// Above 0, because the API takes 0 to mean the default.
std::optional<int> ParseLength(const std::string& text);
// Any printable text: which ids are valid is for the server to say.
std::optional<std::string> ParseGameId(const std::string& text);
std::optional<std::vector<std::string>> ParseServers(const std::string& text);
// Not empty, because ClientOptions takes that to mean no file.
std::optional<std::string> ParsePath(const std::string& text);
// Not empty, and in UTF-8.
std::optional<std::string> ParseName(const std::string& text);
std::optional<std::string> ParseUtf8(const std::string& text);
inline std::optional<std::string> ParseAnyText(const std::string& text) { return text; }

}  // namespace tictactoe::cli
