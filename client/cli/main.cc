// The command line of `tictactoe`. The only file that includes CLI11, which is slow to compile.

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <functional>
#include <iostream>

#include "absl/synchronization/mutex.h"
#include "client/cli/arguments.h"
#include "client/cli/commands.h"

namespace tictactoe::cli {
namespace {

constexpr char kExamples[] = R"(Examples:
  tictactoe replay client/examples         Referee every script in a folder
  tictactoe new --id demo --size 15 --win 5
  tictactoe move demo 7 7                  Rows and columns count from 0
  tictactoe watch demo

Exit status: 0 done; 1 refused, or an expectation failed; 2 bad usage or an
unreadable script; 3 the server can't be reached or failed.)";

// Adds an option or positional argument whose text `parse` reads into `value`.
template <typename Value, typename Parse>
CLI::Option* Add(CLI::App& app, const std::string& name, Value& value, Parse parse,
                 const std::string& help) {
  const auto read = [&value, parse, name, help](const std::string& text) {
    const auto parsed = parse(text);
    if (!parsed) throw CLI::ValidationError(name + " can't be '" + text + "'. " + help);
    value = *parsed;
  };
  return app.add_option_function<std::string>(name, read, help)->type_name("");
}

class CommandLine {
 public:
  CommandLine() {
    app_.footer(kExamples);
    app_.fallthrough();
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", "tictactoe " TICTACTOE_VERSION);
    Add(app_, "--server", options_.servers, ParseServers,
        "HOST:PORT, or several with commas; by default " + options_.servers.front())
        ->type_name("ADDR")
        ->envname("TICTACTOE_SERVER");
    app_.add_flag("--json", json_, "Print JSON, an object a line");
    AddCommands();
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
    return command_({Client(options_), json_, Terminal::Of(STDOUT_FILENO)});
  }

 private:
  using Command = std::function<Exit(const Context&)>;

  void AddCommands() {
    CLI::App& replay =
        AddCommand("replay", "Play the games in scripts against the server", "--exact records/",
                   [this](const Context& context) { return Replay(context, paths_, rules_); });
    replay.add_option("FILE", paths_, "A script, a folder of them, or - for standard input")
        ->type_name("")
        ->required();
    AddRules(replay);

    CLI::App& create =
        AddCommand("new", "Create a game and print its id", "--size 6x7 --win 4",
                   [this](const Context& context) { return New(context, game_id_, rules_); });
    Add(create, "--id", game_id_, ParseGameId, "The game's id; by default a random one")
        ->type_name("ID");
    AddRules(create);

    CLI::App& move =
        AddGameId(AddCommand("move", "Make a move", "demo 0 2 X", [this](const Context& context) {
          return Move(context, game_id_, move_);
        }));
    Add(move, "ROW", move_.row, ParseInteger, "A number, from 0 at the top")->required();
    Add(move, "COL", move_.col, ParseInteger, "A number, from 0 at the left")->required();
    Add(move, "PLAYER", move_.player, ParsePlayer, "1, 2, X or O; by default whoever is next");

    AddGameId(AddCommand("show", "Draw a game", "demo",
                         [this](const Context& context) { return Show(context, game_id_); }));
    AddGameId(AddCommand("watch", "Draw a game live, until it ends", "demo",
                         [this](const Context& context) { return Watch(context, game_id_); }));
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

  void AddRules(CLI::App& command) {
    Add(command, "--size", rules_.size, ParseSize, "A side, or rows x columns: 15 or 6x7")
        ->type_name("SIZE");
    Add(command, "--win", rules_.win_length, ParseLength,
        "Marks in a row that win, from 1; by default the shorter side")
        ->type_name("N");
    command.add_flag("--exact", rules_.exact_length, "A longer run doesn't win");
    Add(command, "--turns", rules_.turns, ParseTurns, "One of alternate, x-first, o-first, free")
        ->type_name("ORDER");
  }

  CLI::App app_{"Plays, replays and watches games on a tictactoe-server.", "tictactoe"};
  Command command_;
  ClientOptions options_;
  bool json_ = false;
  std::vector<std::string> paths_;
  std::string game_id_;
  formats::StatedRules rules_;
  formats::Move move_;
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
