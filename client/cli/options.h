#pragma once

// The options that several commands have, and parsers of options' values. A parser returns nothing
// for text that it can't read.

#include <CLI/App.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

// Adds an option, or a positional argument, each of whose values is given to `read`. If that
// returns false, the error quotes the value and the help. Use this rather than CLI11's add_option,
// which takes 010 for 8, and whose errors may quote a token.
CLI::Option* AddOption(CLI::App& command, const std::string& name,
                       const std::function<bool(const std::string&)>& read,
                       const std::string& help);

// The same for a value that `parse` reads into a variable.
CLI::Option* AddOption(CLI::App& command, const std::string& name, auto& variable, auto parse,
                       const std::string& help) {
  const auto read = [&variable, parse](const std::string& text) {
    const auto value = parse(text);
    if (value) variable = *value;
    return value.has_value();
  };
  return AddOption(command, name, read, help);
}

// Finds a word, in any case, in a table of (word, value) pairs.
template <typename Word, typename Value, size_t kSize>
std::optional<Value> ParseChoice(const std::pair<Word, Value> (&table)[kSize],
                                 const std::string& text) {
  for (const auto& [word, value] : table) {
    // `in_progress` is how JSON spells `in-progress`.
    if (absl::EqualsIgnoreCase(absl::StrReplaceAll(text, {{"_", "-"}}), word)) return value;
  }
  return std::nullopt;
}

// Adds an option that takes a word of the table. The help, errors and completion list the words.
CLI::Option* AddChoice(CLI::App& command, const std::string& name, auto& variable,
                       const auto& table, const std::string& help) {
  std::string words;
  for (const auto& entry : table) absl::StrAppend(&words, words.empty() ? "" : "|", entry.first);
  const auto parse = [&table](const std::string& text) { return ParseChoice(table, text); };
  // The help shows the words beside the name, so only an error needs them in its text.
  return AddOption(command, name, variable, parse, "Give one of " + words)
      ->type_name(words)
      ->description(help);
}

inline constexpr std::pair<const char*, int> kPlayers[] = {{"X", 1}, {"O", 2}, {"1", 1}, {"2", 2}};
inline constexpr std::pair<const char*, v1::BotLevel> kLevels[] = {{"random", v1::BOT_LEVEL_RANDOM},
                                                                   {"easy", v1::BOT_LEVEL_EASY},
                                                                   {"medium", v1::BOT_LEVEL_MEDIUM},
                                                                   {"best", v1::BOT_LEVEL_BEST}};

CLI::Option* AddFile(CLI::App& command, const std::string& name, std::string& path,
                     const std::string& help);
void AddGameId(CLI::App& command, std::string& game_id);
void AddRuleOptions(CLI::App& command, formats::StatedRules& rules);
void AddLabelOption(CLI::App& command, Labels& labels);
// The labels and the player that pick games.
void AddFilterOptions(CLI::App& command, Filter& filter);
// The rules, the clock and the labels.
void AddGameOptions(CLI::App& command, GameOptions& game);
void AddBotOptions(CLI::App& command, BotOptions& bot);

// Always decimal.
template <typename Integer = int>
std::optional<Integer> ParseInteger(const std::string& text) {
  Integer value = 0;
  return absl::SimpleAtoi(text, &value) ? std::optional(value) : std::nullopt;
}

// Above 0, because the API takes 0 to mean the default.
std::optional<int> ParseLength(const std::string& text);
// Finite and not negative, with its unit: 90s, 1h30m.
std::optional<absl::Duration> ParseDuration(const std::string& text);
// Any printable text: which ids are valid is for the server to say.
std::optional<std::string> ParseGameId(const std::string& text);
std::optional<std::vector<std::string>> ParseServers(const std::string& text);
// Not empty, and in UTF-8.
std::optional<std::string> ParseName(const std::string& text);
std::optional<std::string> ParseUtf8(const std::string& text);
inline std::optional<std::string> ParseAnyText(const std::string& text) { return text; }

}  // namespace tictactoe::cli
