#include <nlohmann/json.hpp>
#include <random>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

struct Sides {
  std::string x;
  std::string o;
  bool with_tokens = false;
};

std::string NewToken() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

Exit RunNew(const Context& context, const std::string& game_id, const GameOptions& options,
            const Sides& sides) {
  if (sides.x.empty() != sides.o.empty()) return BadUsage("give both --x and --o, or neither");
  v1::CreateGameRequest request = CreateGameRequestFor(game_id, options);
  if (!sides.x.empty()) {
    request.add_players(sides.x);
    request.add_players(sides.o);
  }
  if (sides.with_tokens) {
    request.add_seat_tokens(NewToken());
    request.add_seat_tokens(NewToken());
    request.set_watch_token(NewToken());
  }
  const auto created = context.client.CreateGame(request);
  if (!created.ok()) return Fail(context, created.status());

  if (context.json) {
    Json json = Json::parse(JsonLine(*created));
    if (sides.with_tokens) {
      json["seat_tokens"] = {request.seat_tokens(0), request.seat_tokens(1)};
      json["watch_token"] = request.watch_token();
    }
    std::cout << JsonObjectLine(json);
    return Exit::kDone;
  }
  // Off a terminal, just the id, for id=$(tictactoe new).
  std::cout << (context.terminal.interactive ? Heading(created->game())
                                             : Printable(created->game().game_id()))
            << "\n";
  if (sides.with_tokens) {
    std::cout << "X token: " << request.seat_tokens(0) << "\nO token: " << request.seat_tokens(1)
              << "\nWatch token: " << request.watch_token() << "\n";
  }
  return Exit::kDone;
}

}  // namespace

Action DefineNew(CLI::App& command) {
  command.description("Create a game and print its id")
      ->footer("tictactoe new --game gomoku --x ada --o bob --total 5m");
  static std::string game_id;
  static GameOptions game;
  static Sides sides;
  AddOption(command, "--id", game_id, ParseGameId, "The game's id; by default a random one")
      ->type_name("ID");
  AddGameOptions(command, game);
  AddOption(command, "--x", sides.x, ParseName, "Who plays X")->type_name("NAME");
  AddOption(command, "--o", sides.o, ParseName, "Who plays O")->type_name("NAME");
  command.add_flag("--seats", sides.with_tokens,
                   "Make up and print a token for each side, and one for spectators");
  return [](const Context& context) { return RunNew(context, game_id, game, sides); };
}

}  // namespace tictactoe::cli
