#include "client/match/match.h"

#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/commands/commands.h"
#include "client/cli/entrant_options.h"
#include "client/cli/match_report.h"
#include "client/cli/program_options.h"
#include "client/cli/replay/script_files.h"
#include "client/lib/status_macros.h"
#include "client/match/schedule.h"
#include "client/players/agent.h"

namespace tictactoe::cli {
namespace {

constexpr absl::Duration kDefaultPerMove = absl::Seconds(5);
// A remote player's program starts only once its game exists.
constexpr absl::Duration kDefaultStartDelay = absl::Seconds(5);
constexpr int kDefaultGames = 2;
constexpr int kDefaultGamesForSprt = 1000;
constexpr int kMaxConcurrency = 64;
constexpr size_t kMaxGames = 1'000'000;
constexpr double kMaxSprtElo = 1000;

// The options that the settings are worked out from.
struct MatchOptions {
  GameOptions game{.start_delay = kDefaultStartDelay};
  std::optional<int> games;
  std::string openings_file;
  std::string folder;
};

// Gomoku unless a game is named, with the defaults that engines and files need filled in.
formats::StatedRules RulesOf(const formats::StatedRules& given) {
  formats::StatedRules rules =
      Overlay({.size = {{15, 15}}, .turns = formats::Turns::kXFirst}, given);
  const formats::BoardSize size = rules.size.value_or(formats::BoardSize());
  if (!rules.win_length) rules.win_length = std::min({5, size.rows, size.cols});
  return rules;
}

std::optional<match::SprtBounds> ParseSprtBounds(const std::string& text) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits(',', 1));
  match::SprtBounds bounds;
  const bool valid = absl::SimpleAtod(parts.first, &bounds.elo0) &&
                     absl::SimpleAtod(parts.second, &bounds.elo1) && -kMaxSprtElo <= bounds.elo0 &&
                     bounds.elo0 < bounds.elo1 && bounds.elo1 <= kMaxSprtElo;
  return valid ? std::optional(bounds) : std::nullopt;
}

match::MatchSettings WithDefaults(match::MatchSettings settings, const MatchOptions& options) {
  GameOptions game = options.game;
  game.rules = RulesOf(game.rules);
  if (game.per_move + game.total == absl::ZeroDuration()) game.per_move = kDefaultPerMove;
  settings.rules = CreateGameRequestFor("", game).rules();
  settings.labels = game.labels;
  settings.games_for_pair =
      options.games.value_or(settings.sprt ? kDefaultGamesForSprt : kDefaultGames);
  std::ranges::sort(settings.entrants, {}, &match::Entrant::name);
  return settings;
}

// These two are empty if nothing is wrong.
std::string WhatIsWrongWithEntrants(const match::MatchSettings& settings) {
  using enum match::Entrant::Kind;
  const absl::Status suits_agents = players::CheckAgentRules(settings.rules);
  std::set<std::string> names;
  for (const match::Entrant& entrant : settings.entrants) {
    const std::string name = formats::Quote(entrant.name);
    if (!names.insert(entrant.name).second) return "two entrants are named " + name;
    if (entrant.name.size() > match::kMaxNameBytes) return "the name " + name + " is over 64 bytes";
    if ((entrant.kind == kAgent || entrant.kind == kPython) && !suits_agents.ok())
      return absl::StrCat("the entrant ", name, " ", suits_agents.message());
  }
  if (names.size() < 2)
    return "a match needs two entrants or more: give --python, --agent, --engine, --bot or "
           "--remote";
  if (!settings.gauntlet.empty() && !names.contains(settings.gauntlet))
    return "--gauntlet names " + formats::Quote(settings.gauntlet) + ", who is no entrant";
  if (settings.sprt && (settings.gauntlet.empty() || names.size() != 2))
    return "--sprt needs --gauntlet, and one opponent";
  const size_t opponents = names.size() - 1;
  const size_t pairs = settings.gauntlet.empty() ? names.size() * opponents / 2 : opponents;
  return pairs * settings.games_for_pair > kMaxGames ? "a match may have up to 1,000,000 games"
                                                     : "";
}

std::string WhatIsWrong(const match::MatchSettings& settings, const MatchOptions& options) {
  if (settings.concurrency > kMaxConcurrency) return "--concurrency may be up to 64";
  const v1::TurnOrder order = settings.rules.turn_order();
  if (order == v1::TURN_ORDER_FREE || order == v1::TURN_ORDER_ALTERNATE)
    return "a match needs --turns x-first or o-first";
  if (options.game.rules.opening && !options.openings_file.empty())
    return "give --opening or --openings, not both";
  for (const auto& [key, value] : settings.labels) {
    if (key == match::kMatchLabel || key.starts_with("match-"))
      return "the label " + formats::Quote(key) + " is the match's own";
  }
  return WhatIsWrongWithEntrants(settings);
}

// Reads the openings, and makes the folders.
absl::Status PrepareFiles(const MatchOptions& options, match::MatchSettings& settings) {
  if (!options.openings_file.empty()) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadBytes(options.openings_file));
    auto openings = match::ReadOpenings(bytes, settings.rules.rows(), settings.rules.cols());
    if (!openings.ok())
      return absl::InvalidArgumentError(
          absl::StrCat(options.openings_file, ":", openings.status().message()));
    settings.openings = *std::move(openings);
  }
  RETURN_IF_ERROR(MakeFolder(options.folder));
  return MakeFolder(settings.programs.log_folder);
}

absl::Status PlayAndReport(const Context& context, match::MatchSettings settings,
                           const MatchOptions& options) {
  RETURN_IF_ERROR(PrepareFiles(options, settings));
  MatchReport report(context, settings, options.folder);
  const absl::StatusOr<match::Tally> tally =
      match::RunMatch(context.client, settings, std::bind_front(&MatchReport::Add, &report));
  report.EraseBar();
  if (tally.ok()) report.PrintStandings(*tally);
  return tally.status();
}

Exit RunMatch(const Context& context, const match::MatchSettings& settings,
              const MatchOptions& options) {
  if (const std::string problem = WhatIsWrong(settings, options); !problem.empty())
    return BadUsage(problem);
  const absl::Status status = PlayAndReport(context, settings, options);
  if (status.ok()) return Exit::kDone;
  if (!absl::IsInvalidArgument(status) || !ReasonOf(status).empty()) return Fail(context, status);
  Explain(status);
  return Exit::kBadInput;
}

}  // namespace

Action DefineMatch(CLI::App& command) {
  command.description("Run or resume a tournament of programs")
      ->footer("tictactoe match class --game connect-four --python homework/ --bot house=random");
  static match::MatchSettings settings;
  static MatchOptions options;
  AddOption(command, "NAME", settings.name, ParseName,
            "The match's name. The same command goes on with it")
      ->required();
  AddEntrantOptions(command, settings.entrants);
  AddOption(command, "--games", options.games, ParseLength,
            "For each pair, from 1; by default 2, or with --sprt at most 1,000")
      ->type_name("N");
  AddOption(command, "--gauntlet", settings.gauntlet, ParseName, "Play only this entrant's pairs")
      ->type_name("PLAYER");
  AddOption(command, "--sprt", settings.sprt, ParseSprtBounds,
            "Stop once it is decided whether the gauntlet's player leads by ELO1 rather than by "
            "ELO0, such as 0,50. Each is within 1000 of 0, and ELO1 is the greater")
      ->type_name("ELO0,ELO1");
  AddFile(command, "--openings", options.openings_file, "An opening a line, each for two games");
  AddOption(command, "--concurrency", settings.concurrency, ParseLength,
            "Games at once, from 1 (the default) to 64")
      ->type_name("N");
  AddFile(command, "--out", options.folder, "Where to save each game, as a file that replay reads")
      ->type_name("FOLDER");
  AddProgramOptions(command, settings.programs);
  AddGameOptions(command, options.game);
  command.get_option("--win")->description(
      "Marks in a row that win, from 1; by default 5, or a shorter side");
  command.get_option("--turns")
      ->type_name("x-first|o-first")
      ->description("Who moves first; by default X");
  return [](const Context& context) {
    return RunMatch(context, WithDefaults(settings, options), options);
  };
}

}  // namespace tictactoe::cli
