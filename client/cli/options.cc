#include "client/cli/options.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/formats/fields.h"
#include "client/formats/native.h"

namespace tictactoe::cli {
namespace {

std::optional<formats::BoardSize> ParseSize(const std::string& text) {
  const absl::StatusOr<formats::BoardSize> size = formats::ParseSize(/*line=*/0, text);
  return size.ok() ? std::optional(*size) : std::nullopt;
}

// Finite and not negative, with its unit: 90s, 1h30m.
std::optional<absl::Duration> ParseDuration(const std::string& text) {
  absl::Duration duration;
  const bool valid = absl::ParseDuration(text, &duration) && duration >= absl::ZeroDuration() &&
                     duration < absl::InfiniteDuration();
  return valid ? std::optional(duration) : std::nullopt;
}

std::optional<std::vector<formats::Move>> ParseOpening(const std::string& text) {
  const auto cells = formats::ParseOpening(/*line=*/0, text);
  return cells.ok() ? std::optional(*cells) : std::nullopt;
}

void AddLabelOption(Command& command, Labels& labels) {
  constexpr char kHelp[] = "KEY=VALUE in UTF-8; may be repeated";
  const auto read = [&labels, kHelp](const std::string& text) -> std::string {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || !formats::IsUtf8(text) ||
        text.starts_with("--token")) {
      return BadValue("--label", text, kHelp);
    }
    const std::string key = text.substr(0, equals), value = text.substr(equals + 1);
    const bool agrees = labels.emplace(key, value).first->second == value;
    return agrees ? "" : "--label gives '" + key + "' two values";
  };
  command.options.push_back({"--label KEY=VALUE...", kHelp, read});
}

}  // namespace

void AddGameId(Command& command, std::string& game_id) {
  command.Add("ID", game_id, ParseGameId, "The game's id");
}

void AddRuleOptions(Command& command, formats::StatedRules& rules) {
  const auto under_other_options = [&rules](const std::string& name) {
    const std::optional<formats::StatedRules> preset = OneOf(formats::kPresets)(name);
    return preset ? std::optional(Overlay(*preset, rules)) : std::nullopt;
  };
  command
      .Add("--game GAME", rules, under_other_options,
           "One of tictactoe, gomoku, renju, connect-four")
      .choices = OneOf(formats::kPresets).choices();
  command.Add("--size SIZE", rules.size, ParseSize, "A side, or rows x columns: 15 or 6x7");
  command.Add("--win N", rules.win_length, ParseLength,
              "Marks in a row that win, from 1; by default the shorter side");
  command.AddFlag("--exact", rules.exact_length, "A longer run doesn't win");
  command.Add("--turns ORDER", rules.turns, OneOf(formats::kTurnNames),
              "One of alternate, x-first, o-first, free");
  command.AddFlag("--gravity", rules.gravity, "Marks fall down their columns");
  command.AddFlag("--renju", rules.renju, "X may make no overline, double four or double three");
  command.AddFlag("--illegal-loses", rules.illegal_move_loses, "An illegal move loses the game");
  command.Add("--opening CELLS", rules.opening, ParseOpening,
              "The first moves, such as \"h8 i9\" or \"7,7 6,8\"");
}

void AddFilterOptions(Command& command, Filter& filter) {
  AddLabelOption(command, filter.labels);
  command.Add("--player NAME", filter.player, ParseName, "A player's name, on either side");
}

void AddGameOptions(Command& command, GameOptions& game) {
  AddRuleOptions(command, game.rules);
  command.Add("--per-move TIME", game.per_move, ParseDuration, "The limit for a move, such as 90s");
  command.Add("--total TIME", game.total, ParseDuration,
              "Each player's limit for the game, such as 5m");
  command.Add("--increment TIME", game.increment, ParseDuration,
              "Added to a player's total after each move, such as 2s");
  command.Add("--start-delay TIME", game.start_delay, ParseDuration,
              "How long until the clock starts, such as 1m");
  command.Add("--outage-grace TIME", game.outage_grace, ParseDuration,
              "How long a clock stays stopped after an outage (default 30s)");
  command.AddFlag("--untimed-first-move", game.untimed_first_move,
                  "No clock runs for a player's first move");
  AddLabelOption(command, game.labels);
}

void AddBotOptions(Command& command, BotOptions& bot) {
  command.Add("--level LEVEL", bot.level, OneOf(kLevels),
              "One of easy, medium, best (the default)");
  command.Add("--seed N", bot.seed, ParseInteger<int64_t>,
              "A whole number that makes the bot repeatable");
}

Command CommandOnGame(const std::string& name, const std::string& help,
                      Exit (*run)(const Context&, const std::string&)) {
  Command command{name, help, "demo"};
  AddGameId(command, std::get<0>(command.BindArguments(run)));
  return command;
}

std::optional<int> ParseLength(const std::string& text) {
  const std::optional<int> length = ParseInteger(text);
  return length > 0 ? length : std::nullopt;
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

std::optional<std::string> ParseName(const std::string& text) {
  return text.empty() ? std::nullopt : ParseUtf8(text);
}

std::optional<std::string> ParseUtf8(const std::string& text) {
  return formats::IsUtf8(text) ? std::optional(text) : std::nullopt;
}

std::optional<std::string> ParsePath(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace tictactoe::cli
