#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/cli/commands/commands.h"

namespace tictactoe::cli {
namespace {

struct Sides {
  std::string x;
  std::string o;
  std::map<int, v1::BotLevel> bots;  // By player.
  std::optional<int64_t> seed;
  bool with_tokens = false;
};

std::string NewToken() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

// Reads `O=best`.
bool AddBot(const std::string& text, Sides& sides) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::optional<int> player = ParseChoice(kPlayers, parts.first);
  const std::optional<v1::BotLevel> level = ParseChoice(kLevels, parts.second);
  if (!player || !level) return false;
  if (!sides.bots.emplace(*player, *level).second)
    throw CLI::ValidationError("--bot names " + MarkOf(*player) + " twice");
  return true;
}

Exit RunNew(const Context& context, const std::string& game_id, const GameOptions& options,
            const Sides& sides) {
  if (sides.x.empty() != sides.o.empty()) return BadUsage("give both --x and --o, or neither");
  v1::CreateGameRequest request = CreateGameRequestFor(game_id, options);
  if (!sides.x.empty()) {
    request.add_players(sides.x);
    request.add_players(sides.o);
  }
  for (const auto& [player, level] : sides.bots)
    *request.add_bots() = BotFor(player, {level, sides.seed});
  if (sides.with_tokens) {
    for (const int player : {1, 2})
      request.add_seat_tokens(sides.bots.contains(player) ? "" : NewToken());
    request.set_watch_token(NewToken());
  }
  auto created = context.client.CreateGame(request);
  // Anyone may watch on an open server, so it takes no watch token.
  if (ReasonOf(created.status()) == reasons::kSeatTokensNeedApiKeys) {
    request.clear_watch_token();
    created = context.client.CreateGame(request);
  }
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
  for (int side = 0; side < request.seat_tokens_size(); ++side) {
    if (!request.seat_tokens(side).empty())
      std::cout << MarkOf(side + 1) << " token: " << request.seat_tokens(side) << "\n";
  }
  if (!request.watch_token().empty()) std::cout << "Watch token: " << request.watch_token() << "\n";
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
  CLI::Option* bot = AddOption(
      command, "--bot", [](const std::string& text) { return AddBot(text, sides); },
      "A side that the server plays, such as O=best: random, easy, medium or best. May be "
      "repeated");
  bot->type_name("PLAYER=LEVEL")->take_all();
  AddOption(command, "--seed", sides.seed, ParseInteger<int64_t>,
            "A whole number that makes the bots repeatable")
      ->type_name("N")
      ->needs(bot);
  command.add_flag("--seats", sides.with_tokens,
                   "Make up and print a token for each side, and one for spectators");
  return [](const Context& context) { return RunNew(context, game_id, game, sides); };
}

}  // namespace tictactoe::cli
