#include "client/cli/options.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/formats/notation/moves.h"
#include "client/formats/notation/rules.h"
#include "client/formats/text.h"

namespace tictactoe::cli {
namespace {

std::optional<formats::BoardSize> ParseSize(const std::string& text) {
  const absl::StatusOr<formats::BoardSize> size = formats::ParseSize(/*line=*/0, text);
  return size.ok() ? std::optional(*size) : std::nullopt;
}

std::optional<std::vector<formats::Move>> ParseOpening(const std::string& text) {
  const auto cells = formats::ParseOpening(/*line=*/0, text);
  return cells.ok() ? std::optional(*cells) : std::nullopt;
}

// Not empty, because ClientOptions takes that to mean no file.
std::optional<std::string> ParsePath(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace

void AddLabelOption(CLI::App& command, Labels& labels) {
  const auto read = [&labels](const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || !formats::IsUtf8(text)) return false;
    const std::string key = text.substr(0, equals), value = text.substr(equals + 1);
    if (labels.emplace(key, value).first->second != value)
      throw CLI::ValidationError("--label gives '" + key + "' two values");
    return true;
  };
  AddOption(command, "--label", read, "KEY=VALUE in UTF-8; may be repeated")
      ->type_name("KEY=VALUE")
      ->take_all();
}

CLI::Option* AddOption(CLI::App& command, const std::string& name,
                       const std::function<bool(const std::string&)>& read,
                       const std::string& help) {
  const auto read_each = [=](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      // An option without its value takes the next word, and an error must not quote a token.
      const size_t token = text.find("--token");
      if (token == 0) throw CLI::ValidationError(name + " needs a value. " + help);
      if (read(text)) continue;
      const std::string quoted = token == std::string::npos ? text : text.substr(0, token) + "...";
      throw CLI::ValidationError(name + " can't be '" + quoted + "'. " + help);
    }
    return true;
  };
  return command.add_option(name, read_each, help);
}

CLI::Option* AddFile(CLI::App& command, const std::string& name, std::string& path,
                     const std::string& help) {
  return AddOption(command, name, path, ParsePath, help)->type_name("FILE");
}

void AddGameId(CLI::App& command, std::string& game_id) {
  AddOption(command, "ID", game_id, ParseGameId, "The game's id")->required();
}

void AddRuleOptions(CLI::App& command, formats::StatedRules& rules) {
  // CLI11 reads options in the order in which they were added, so the others adjust the preset.
  AddChoice(command, "--game", rules, formats::kPresets, "A preset, which other options adjust");
  AddOption(command, "--size", rules.size, ParseSize, "A side, or rows x columns: 15 or 6x7")
      ->type_name("SIZE");
  AddOption(command, "--win", rules.win_length, ParseLength,
            "Marks in a row that win, from 1; by default the shorter side")
      ->type_name("N");
  command.add_flag("--exact", rules.exact_length, "A longer run doesn't win");
  AddChoice(command, "--turns", rules.turns, formats::kTurnNames, "Who may move when");
  command.add_flag("--gravity", rules.gravity, "Marks fall down their columns");
  command.add_flag("--renju", rules.renju, "X may make no overline, double four or double three");
  command.add_flag("--illegal-loses", rules.illegal_move_loses, "An illegal move loses the game");
  AddOption(command, "--opening", rules.opening, ParseOpening,
            "The first moves, such as \"h8 i9\" or \"7,7 6,8\"")
      ->type_name("CELLS");
}

void AddFilterOptions(CLI::App& command, Filter& filter) {
  AddLabelOption(command, filter.labels);
  AddOption(command, "--player", filter.player, ParseName, "A player's name, on either side")
      ->type_name("NAME");
}

void AddGameOptions(CLI::App& command, GameOptions& game) {
  AddRuleOptions(command, game.rules);
  const auto add_time = [&](const char* name, absl::Duration& time, const char* help) {
    AddOption(command, name, time, ParseDuration, help)->type_name("TIME");
  };
  add_time("--per-move", game.per_move, "The limit for a move, such as 90s");
  add_time("--total", game.total, "Each player's limit for the game, such as 5m");
  add_time("--increment", game.increment, "Added to a player's total after each move, such as 2s");
  add_time("--start-delay", game.start_delay, "How long until the clock starts, such as 1m");
  add_time("--outage-grace", game.outage_grace,
           "How long a clock stays stopped after an outage (default 30s)");
  command.add_flag("--untimed-first-move", game.untimed_first_move,
                   "No clock runs for a player's first move");
  AddLabelOption(command, game.labels);
}

void AddBotOptions(CLI::App& command, BotOptions& bot) {
  AddChoice(command, "--level", bot.level, kLevels, "How well the bot plays; by default best");
  AddOption(command, "--seed", bot.seed, ParseInteger<int64_t>,
            "A whole number that makes the bot repeatable")
      ->type_name("N");
}

std::optional<int> ParseLength(const std::string& text) {
  const std::optional<int> length = ParseInteger(text);
  return length > 0 ? length : std::nullopt;
}

std::optional<absl::Duration> ParseDuration(const std::string& text) {
  absl::Duration duration;
  const bool valid = absl::ParseDuration(text, &duration) && duration >= absl::ZeroDuration() &&
                     duration < absl::InfiniteDuration();
  return valid ? std::optional(duration) : std::nullopt;
}

std::optional<std::string> ParseGameId(const std::string& text) {
  return !text.empty() && formats::Printable(text) == text ? std::optional(text) : std::nullopt;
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

std::optional<std::string> ParseName(const std::string& text) {
  return text.empty() ? std::nullopt : ParseUtf8(text);
}

std::optional<std::string> ParseUtf8(const std::string& text) {
  return formats::IsUtf8(text) ? std::optional(text) : std::nullopt;
}

}  // namespace tictactoe::cli
