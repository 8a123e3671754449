#include "client/match/autoplay.h"

#include "absl/strings/str_cat.h"
#include "client/cli/commands/commands.h"
#include "client/cli/program_options.h"

namespace tictactoe::cli {
namespace {

using EntrantKind = match::Entrant::Kind;

// Finds out now what would otherwise cost a game. An error reads on from the player's name.
absl::Status CheckEntrant(const Client& client, const match::Entrant& entrant,
                          const match::ProgramOptions& options) {
  if (entrant.kind == EntrantKind::kBot) {
    const auto hint = RequestFor<v1::SuggestMoveRequest>("autoplay-check", 1);
    if (!absl::IsPermissionDenied(client.SuggestMove(hint).status())) return absl::OkStatus();
    return absl::PermissionDeniedError(
        "needs an admin's key for --level; with a player's, give --python, --agent or --engine");
  }
  if (entrant.kind == EntrantKind::kAgent) return match::CheckInstalled(entrant);
  // An engine plays only without gravity, and a Kaggle agent only with it.
  const v1::Rules rules = cli::ToProto(formats::StatedRules{
      .size = {{15, 15}}, .win_length = 5, .gravity = entrant.kind == EntrantKind::kPython});
  const absl::Status started = match::TryStart(client, entrant, options, rules);
  // An engine that refuses this board may suit its games' own.
  return absl::IsFailedPrecondition(started) ? absl::OkStatus() : started;
}

Exit RunAutoplay(const Context& context, const match::Entrant& entrant,
                 const match::ProgramOptions& options) {
  if (const absl::Status made = MakeFolder(options.log_folder); !made.ok()) {
    Explain(made);
    return Exit::kBadInput;
  }
  if (const absl::Status usable = CheckEntrant(context.client, entrant, options); !usable.ok()) {
    PrintError(absl::StrCat("tictactoe: ", entrant.name, " ", usable.message()));
    return Exit::kBadInput;
  }
  if (context.terminal.interactive && !context.json)
    std::cout << "Playing as " << Printable(entrant.name) << " until Ctrl-C.\n" << std::flush;
  const auto on_result = [&](const v1::Game& game) {
    std::cout << (context.json ? JsonLine(game) : ResultLine(game) + "\n") << std::flush;
  };
  const auto on_trouble = [](const std::string& game_id, const std::string& trouble) {
    PrintError("Game " + game_id + ": " + trouble);
  };
  return Fail(context, match::Autoplay(context.client, entrant, options, {on_result, on_trouble}));
}

}  // namespace

Action DefineAutoplay(CLI::App& command) {
  command.description("Play a player's games as they appear")
      ->footer("tictactoe autoplay --player ada --python ada.py");
  static std::string name;
  static std::vector<match::Entrant> given;
  static match::ProgramOptions options;
  AddOption(command, "--player", name, ParseName,
            "Whose games to play: with a player key, its own name")
      ->type_name("NAME");
  const auto add = [&](const char* option, const char* form, EntrantKind kind, const char* help) {
    const auto read = [kind](const std::string& text) {
      const std::optional<match::Entrant> entrant = ParseEntrant(kind, text);
      if (entrant) given.push_back(*entrant);
      return entrant.has_value();
    };
    AddOption(command, option, read, help)->type_name(form);
  };
  add("--python", "FILE", EntrantKind::kPython, "A Python function that makes the moves");
  add("--agent", "COMMAND", EntrantKind::kAgent, "Or a program that reads and prints JSON");
  add("--engine", "COMMAND", EntrantKind::kEngine, "Or a Gomocup engine");
  add("--level", "random|easy|medium|best", EntrantKind::kBot,
      "Or the server's bot, at this level");
  AddProgramOptions(command, options);
  return [](const Context& context) {
    if (name.empty() || given.size() != 1)
      return BadUsage("give --player, and one of --python, --agent, --engine and --level");
    given.front().name = name;
    return RunAutoplay(context, given.front(), options);
  };
}

}  // namespace tictactoe::cli
