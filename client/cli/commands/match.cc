#include "client/match/match.h"

#include <filesystem>
#include <random>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/commands/commands.h"
#include "client/cli/match_report.h"
#include "client/cli/replay/script_files.h"
#include "client/formats/write_record.h"
#include "client/lib/status_macros.h"
#include "client/players/child_process.h"

namespace tictactoe::cli {
namespace {

constexpr absl::Duration kDefaultPerMove = absl::Seconds(5);
// A remote player's engine starts only once its game exists.
constexpr absl::Duration kDefaultStartDelay = absl::Seconds(5);
constexpr int kMaxConcurrency = 64;
constexpr size_t kMaxGames = 1'000'000;
constexpr size_t kMaxNameBytes = 64;

struct MatchOptions {
  GameOptions game{.start_delay = kDefaultStartDelay};
  std::string openings_file;
  std::string folder;
  int concurrency = 1;
};

// Gomoku unless a game is named, with the defaults that engines and files need filled in.
formats::StatedRules RulesOf(const formats::StatedRules& given) {
  formats::StatedRules rules =
      Overlay({.size = {{15, 15}}, .turns = formats::Turns::kXFirst}, given);
  const formats::BoardSize size = rules.size.value_or(formats::BoardSize());
  if (!rules.win_length) rules.win_length = std::min({5, size.rows, size.cols});
  return rules;
}

// Empty if nothing is.
std::string WhatIsWrong(const match::Terms& terms, const MatchOptions& options) {
  std::set<std::string> names;
  for (const match::Entrant& entrant : terms.entrants) {
    if (!names.insert(entrant.name).second)
      return "two entrants are named " + formats::Quote(entrant.name);
    if (entrant.name.size() > kMaxNameBytes)
      return "the name " + formats::Quote(entrant.name) + " is over 64 bytes";
  }
  if (names.size() < 2)
    return "a match needs two entrants or more: give --engine, --bot or --remote";
  if (names.size() * (names.size() - 1) / 2 * terms.games_for_pair > kMaxGames)
    return "a match may have up to 1,000,000 games";
  if (options.concurrency > kMaxConcurrency) return "--concurrency may be up to 64";
  const formats::StatedRules rules = RulesOf(options.game.rules);
  if (rules.turns == formats::Turns::kFree || rules.turns == formats::Turns::kAlternate)
    return "a match needs --turns x-first or o-first";
  if (rules.opening && !options.openings_file.empty())
    return "give --opening or --openings, not both";
  for (const auto& [key, value] : options.game.labels) {
    if (key == match::kMatchLabel || key.starts_with("match-"))
      return "the label " + formats::Quote(key) + " is the match's own";
  }
  const formats::Move first{.player = rules.turns == formats::Turns::kXFirst ? 1 : 2};
  const absl::Status saves = options.folder.empty()
                                 ? absl::OkStatus()
                                 : formats::WritePsq({.rules = rules, .marks = {first}}).status();
  return saves.ok() ? "" : absl::StrCat("--out can't be used: ", saves.message());
}

absl::Status CompleteTerms(const MatchOptions& options, match::Terms& terms) {
  GameOptions game = options.game;
  game.rules = RulesOf(game.rules);
  if (game.per_move + game.total == absl::ZeroDuration()) game.per_move = kDefaultPerMove;
  terms.rules = CreateGameRequestFor("", game).rules();
  terms.labels = game.labels;
  terms.run = absl::StrCat(absl::Hex(std::random_device()()));
  std::ranges::sort(terms.entrants, {}, &match::Entrant::name);

  if (!options.openings_file.empty()) {
    ASSIGN_OR_RETURN(const std::string bytes, ReadBytes(options.openings_file));
    auto openings = match::ReadOpenings(bytes, terms.rules.rows(), terms.rules.cols());
    if (!openings.ok())
      return absl::InvalidArgumentError(
          absl::StrCat(options.openings_file, ":", openings.status().message()));
    terms.openings = *std::move(openings);
  }
  std::error_code error;
  if (!options.folder.empty()) std::filesystem::create_directories(options.folder, error);
  return error ? absl::InvalidArgumentError(options.folder + ": " + error.message())
               : absl::OkStatus();
}

Exit RunMatch(const Context& context, const match::Terms& given, const MatchOptions& options) {
  if (const std::string problem = WhatIsWrong(given, options); !problem.empty())
    return BadUsage(problem);
  match::Terms terms = given;
  MatchReport report(context, options.folder);
  absl::Status status = CompleteTerms(options, terms);
  if (status.ok())
    status = RunMatch(context.client, terms, options.concurrency,
                      std::bind_front(&MatchReport::Add, &report));
  report.EraseBar();
  if (status.ok()) {
    report.PrintStandings();
    return Exit::kDone;
  }
  if (!absl::IsInvalidArgument(status) || !ReasonOf(status).empty()) return Fail(context, status);
  Explain(status);
  return Exit::kBadInput;
}

// `read` fills in an entrant from what follows the `=`, and says whether it could.
CLI::Option* AddEntrantOption(CLI::App& command, const std::string& name,
                              std::vector<match::Entrant>& entrants,
                              bool (*read)(const std::string&, match::Entrant&),
                              const std::string& help) {
  const auto add = [read, &entrants](const std::string& text) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
    entrants.push_back({parts.first});
    return ParseName(parts.first) && read(parts.second, entrants.back());
  };
  return AddOption(command, name, add, help)->take_all();
}

bool ReadEngine(const std::string& command, match::Entrant& entrant) {
  entrant.command = players::SplitCommand(command).value_or(std::vector<std::string>());
  return !entrant.remote();
}

bool ReadBot(const std::string& level, match::Entrant& entrant) {
  entrant.level = ParseChoice(kLevels, level).value_or(v1::BOT_LEVEL_UNSPECIFIED);
  return !entrant.remote();
}

bool ReadRemote(const std::string& text, match::Entrant&) { return text.empty(); }

}  // namespace

Action DefineMatch(CLI::App& command) {
  command.description("Run or resume a round robin of engines")
      ->footer("tictactoe match spring --engine a=./pbrain-a --bot b=best --games 10");
  static match::Terms terms;
  static MatchOptions options;
  AddOption(command, "NAME", terms.name, ParseName,
            "The match's name. The same command goes on with it")
      ->required();
  AddEntrantOption(command, "--engine", terms.entrants, ReadEngine,
                   "An entrant that is a Gomocup engine")
      ->type_name("PLAYER=COMMAND");
  AddEntrantOption(command, "--bot", terms.entrants, ReadBot,
                   "The server's bot: random, easy, medium or best")
      ->type_name("PLAYER=LEVEL");
  AddEntrantOption(command, "--remote", terms.entrants, ReadRemote,
                   "One who plays through a player key")
      ->type_name("PLAYER");
  AddOption(command, "--games", terms.games_for_pair, ParseLength,
            "For each pair, from 1; by default 2")
      ->type_name("N");
  AddFile(command, "--openings", options.openings_file, "An opening a line, each for two games");
  AddOption(command, "--concurrency", options.concurrency, ParseLength,
            "Games at once, from 1 (the default) to 64")
      ->type_name("N");
  AddFile(command, "--out", options.folder, "Where to save each game as a .psq file")
      ->type_name("FOLDER");
  AddGameOptions(command, options.game);
  return [](const Context& context) { return RunMatch(context, terms, options); };
}

}  // namespace tictactoe::cli
