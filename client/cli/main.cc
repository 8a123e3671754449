// The command line of `tictactoe`. The only file that includes CLI11, which is slow to compile.

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <functional>
#include <iostream>

#include "absl/algorithm/container.h"
#include "absl/strings/str_split.h"
#include "absl/synchronization/mutex.h"
#include "client/cli/commands/arguments.h"
#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

constexpr char kExamples[] = R"(Examples:
  tictactoe play --level medium            Play against the bot
  tictactoe replay client/examples         Referee every script in a folder
  tictactoe new --id demo --size 15 --win 5
  tictactoe move demo 7 7                  Rows and columns count from 0
  tictactoe watch demo

Exit status: 0 done; 1 refused, or an expectation failed; 2 bad usage or an
unreadable script; 3 the server can't be reached or failed.)";

template <typename Parse>
auto Read(const std::string& name, const std::string& text, Parse parse, const std::string& help) {
  // An option without its value takes the next word, and an error must not quote a token.
  if (text.starts_with("--token")) throw CLI::ValidationError(name + " needs a value. " + help);
  const auto parsed = parse(text);
  if (!parsed) throw CLI::ValidationError(name + " can't be '" + text + "'. " + help);
  return *parsed;
}

// Adds an option, such as "--size SIZE", or a positional argument, such as "ROW", whose text
// `parse` reads into `value`.
template <typename Value, typename Parse>
CLI::Option* Add(CLI::App& app, const std::string& usage, Value& value, Parse parse,
                 const std::string& help) {
  const std::pair<std::string, std::string> words = absl::StrSplit(usage, ' ');
  const auto read = [&value, parse, name = words.first, help](const std::string& text) {
    value = Read(name, text, parse, help);
  };
  return app.add_option_function<std::string>(words.first, read, help)->type_name(words.second);
}

void AddLabels(CLI::App& command, Labels& labels) {
  const std::string help = "KEY=VALUE in UTF-8; may be repeated";
  const auto read = [&labels, help](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const auto [key, value] = Read("--label", text, ParseLabel, help);
      if (labels.emplace(key, value).first->second != value) {
        throw CLI::ValidationError("--label gives '" + key + "' two values");
      }
    }
  };
  command.add_option_function<std::vector<std::string>>("--label", read, help)
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void AddRules(CLI::App& command, formats::StatedRules& rules) {
  Add(command, "--size SIZE", rules.size, ParseSize, "A side, or rows x columns: 15 or 6x7");
  Add(command, "--win N", rules.win_length, ParseLength,
      "Marks in a row that win, from 1; by default the shorter side");
  command.add_flag("--exact", rules.exact_length, "A longer run doesn't win");
  Add(command, "--turns ORDER", rules.turns, ParseTurns,
      "One of alternate, x-first, o-first, free");
}

void AddGameOptions(CLI::App& command, GameOptions& game) {
  AddRules(command, game.rules);
  Add(command, "--per-move TIME", game.per_move, ParseDuration,
      "The limit for a move, such as 90s");
  Add(command, "--total TIME", game.total, ParseDuration,
      "Each player's limit for the game, such as 5m");
  Add(command, "--increment TIME", game.increment, ParseDuration,
      "Added to a player's total after each move, such as 2s");
  Add(command, "--start-delay TIME", game.start_delay, ParseDuration,
      "How long until the clock starts, such as 1m");
  AddLabels(command, game.labels);
}

void AddBotOptions(CLI::App& command, BotOptions& bot) {
  Add(command, "--level LEVEL", bot.level, ParseLevel, "One of easy, medium, best (the default)");
  Add(command, "--seed N", bot.seed, ParseSeed, "A whole number that makes the bot repeatable");
}

class CommandLine {
 public:
  CommandLine() {
    app_.footer(kExamples);
    app_.fallthrough();
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", "tictactoe " TICTACTOE_VERSION);
    AddConnectionOptions();
    app_.add_flag("--json", json_, "Print JSON, an object a line");
    AddStartingCommands();
    AddPlayingCommands();
    AddOtherCommands();
  }

  Exit Run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
      if (!command_) throw CLI::RequiredError("A command");
    } catch (const CLI::Success& help_or_version) {
      app_.exit(help_or_version);
      return Exit::kDone;
    } catch (const CLI::ParseError& error) {
      Complain(std::string("tictactoe: ") + error.what());
      Complain("Run `tictactoe --help` for the commands and their options.");
      return Exit::kBadInput;
    }
    if (use_tls_ || !(tls_.ca_file + tls_.cert_file + tls_.key_file).empty()) options_.tls = tls_;
    const Context context{Client(options_), json_, Terminal::Of(STDOUT_FILENO)};
    if (const absl::Status usable = context.client.CheckOptions(); !usable.ok()) {
      Explain(usable);
      return Exit::kBadInput;
    }
    return command_(context);
  }

 private:
  using Command = std::function<Exit(const Context&)>;

  void AddConnectionOptions() {
    Add(app_, "--server ADDR", options_.servers, ParseServers,
        "HOST:PORT, or several with commas; by default " + options_.servers.front())
        ->envname("TICTACTOE_SERVER");
    app_.add_option("--token", options_.token, "An API key or a seat token")
        ->type_name("SECRET")
        ->envname("TICTACTOE_TOKEN");
    app_.add_flag("--tls", use_tls_, "Use TLS, trusting the system's authorities");
    Add(app_, "--tls-ca FILE", tls_.ca_file, ParsePath, "Use TLS, trusting this PEM file instead");
    Add(app_, "--tls-cert FILE", tls_.cert_file, ParsePath, "A PEM certificate, for mutual TLS");
    Add(app_, "--tls-key FILE", tls_.key_file, ParsePath, "That certificate's PEM key");
  }

  void AddStartingCommands() {
    CLI::App& play = AddCommand(
        "play", "Play against the bot, or as one player of a game", "--size 15 --win 5 --as O",
        [this](const Context& context) { return Play(context, game_id_, player_, game_, bot_); });
    CLI::Option* id = Add(play, "ID", game_id_, ParseGameId,
                          "A game to join. With --level, the bot takes its other side");
    const std::vector<CLI::Option*> for_any_game = play.get_options();
    AddGameOptions(play, game_);
    for (CLI::Option* option : play.get_options()) {
      if (!absl::c_linear_search(for_any_game, option)) option->excludes(id);
    }
    Add(play, "--as PLAYER", player_, ParsePlayer,
        "X or O; by default X, or with an ID whoever is next");
    AddBotOptions(play, bot_);

    CLI::App& replay =
        AddCommand("replay", "Play the games in scripts against the server", "--exact records/",
                   [this](const Context& context) { return Replay(context, paths_, game_.rules); });
    replay.add_option("FILE", paths_, "A script, a folder of them, or - for standard input")
        ->type_name("")
        ->required();
    AddRules(replay, game_.rules);

    CLI::App& create =
        AddCommand("new", "Create a game and print its id", "--size 6x7 --win 4 --total 5m",
                   [this](const Context& context) { return New(context, game_id_, game_); });
    Add(create, "--id ID", game_id_, ParseGameId, "The game's id; by default a random one");
    AddGameOptions(create, game_);
  }

  void AddPlayingCommands() {
    const std::string any_player = "1, 2, X or O; by default whoever is next";
    CLI::App& move =
        AddGameId(AddCommand("move", "Make a move", "demo 0 2 X", [this](const Context& context) {
          return Move(context, game_id_, move_);
        }));
    Add(move, "ROW", move_.row, ParseInteger, "A number, from 0 at the top")->required();
    Add(move, "COL", move_.col, ParseInteger, "A number, from 0 at the left")->required();
    Add(move, "PLAYER", move_.player, ParsePlayer, any_player);

    CLI::App& hint = AddGameId(AddCommand(
        "hint", "Ask the bot for a move", "demo --level easy",
        [this](const Context& context) { return Hint(context, game_id_, player_, bot_); }));
    Add(hint, "PLAYER", player_, ParsePlayer, any_player);
    AddBotOptions(hint, bot_);

    CLI::App& resign =
        AddGameId(AddCommand("resign", "Give a game up", "demo O", [this](const Context& context) {
          return Resign(context, game_id_, player_);
        }));
    Add(resign, "PLAYER", player_, ParsePlayer, "Who gives up: 1, 2, X or O")->required();
  }

  void AddOtherCommands() {
    AddGameCommand("show", "Draw a game", Show);
    AddGameCommand("watch", "Draw a game live, until it ends", Watch);
    AddGameCommand("export", "Print a script that replays a game", Export);
    AddGameCommand("delete", "Delete a game", Delete);

    CLI::App& list = AddCommand(
        "list", "List games, newest first", "--state won --label round=3",
        [this](const Context& context) { return List(context, state_, game_.labels, limit_); });
    Add(list, "--state STATE", state_, ParseState, "One of in-progress, won, drawn");
    AddLabels(list, game_.labels);
    Add(list, "--limit N", limit_, ParseLength, "The most games to list, from 1; by default all");

    AddCommand("health", "Ask whether the server is serving", "--server 127.0.0.1:50051", Health);
  }

  CLI::App& AddCommand(const std::string& name, const std::string& help, const std::string& example,
                       const Command& command) {
    return *app_.add_subcommand(name, help)
                ->footer("The options of `tictactoe --help` work here too.\n\nExample: tictactoe " +
                         name + " " + example)
                ->callback([this, command] { command_ = command; });
  }

  CLI::App& AddGameId(CLI::App& command) {
    Add(command, "ID", game_id_, ParseGameId, "The game's id")->required();
    return command;
  }

  // A command that takes only a game's id.
  void AddGameCommand(const std::string& name, const std::string& help,
                      Exit (*command)(const Context&, const std::string&)) {
    AddGameId(AddCommand(name, help, "demo", [this, command](const Context& context) {
      return command(context, game_id_);
    }));
  }

  CLI::App app_{"Plays, replays and watches games on a tictactoe-server.", "tictactoe"};
  Command command_;
  ClientOptions options_;
  bool use_tls_ = false;
  TlsOptions tls_;
  bool json_ = false;
  std::vector<std::string> paths_;
  std::string game_id_;
  GameOptions game_;
  BotOptions bot_;
  formats::Move move_;
  int player_ = 0;
  v1::GameState state_ = v1::GAME_STATE_UNSPECIFIED;
  std::optional<int> limit_;
};

}  // namespace
}  // namespace tictactoe::cli

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  setenv("GRPC_VERBOSITY", "NONE", /*overwrite=*/0);
  using tictactoe::cli::Exit;
  Exit exit = tictactoe::cli::CommandLine().Run(argc, argv);
  if (!std::cout.flush()) {
    tictactoe::cli::Complain("tictactoe: can't write to standard output");
    exit = std::max(exit, Exit::kBadInput);
  }
  return static_cast<int>(exit);
}
