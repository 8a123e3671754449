#include <unistd.h>

#include <algorithm>

#include "client/cli/commands/commands.h"
#include "client/cli/output/refusal.h"
#include "client/cli/play/parting_words.h"
#include "client/cli/play/person.h"
#include "client/lib/status_macros.h"
#include "client/players/bot_player.h"
#include "client/players/play_game.h"

namespace tictactoe::cli {
namespace {

std::string HowToGoOn(const Context& context, const std::string& game_id, int player,
                      const BotOptions& bot) {
  std::string options = " --as " + MarkOf(player);
  if (bot.level != v1::BOT_LEVEL_UNSPECIFIED) options += " --level " + LevelName(bot.level);
  if (bot.seed) absl::StrAppend(&options, " --seed ", *bot.seed);
  options += context.connection_options;
  // An id may start as an option does.
  if (game_id.starts_with('-'))
    return absl::StrCat("To go on: tictactoe play", options, " -- ", game_id, "\n");
  return absl::StrCat("To go on: tictactoe play ", game_id, options, "\n");
}

// Returns whether the game came to its end. With a level, this program moves the opponent too.
absl::StatusOr<bool> PlayAs(const Context& context, const v1::Game& game, int player,
                            const BotOptions& bot) {
  const bool moves_opponent = bot.level != v1::BOT_LEVEL_UNSPECIFIED;
  // The game goes on if a hint is refused, as it is to a seat token.
  const auto print_hint = [&] { Hint(context, game.game_id(), player, {.seed = bot.seed}); };
  Person person(context, game, player, moves_opponent, print_hint);
  players::BotPlayer opponent(context.client, bot.level, bot.seed);
  players::Sides sides = {&person, moves_opponent ? &opponent : nullptr};
  if (player == 2) std::ranges::reverse(sides);
  const auto resign = [&](int side, const std::string& /*why*/) {
    return players::Resign(context.client, game.game_id(), side);
  };
  RETURN_IF_ERROR(person.Greet());
  ASSIGN_OR_RETURN(const v1::Game left, players::PlayGame(context.client, game, sides, resign));
  if (!IsOver(left.status())) return false;
  RETURN_IF_ERROR(person.ShowEnd());
  return true;
}

template <typename Response>
Exit PlayIn(const Context& context, const absl::StatusOr<Response>& found, int player,
            BotOptions bot) {
  if (!found.ok()) return Fail(context, found.status());
  const v1::Game& game = found->game();
  if (player == 0) {
    player = std::max(game.status().next_player(), 1);
    if (players::IsBotsSeat(game, player)) player = 3 - player;
  }
  if (players::IsBotsSeat(game, player)) {
    return Fail(context, Refusal(absl::StatusCode::kPermissionDenied, reasons::kNotYourSeat,
                                 DescribeBots(game)));
  }
  if (!game.bots().empty()) bot.level = v1::BOT_LEVEL_UNSPECIFIED;  // The server moves it.
  std::cout << (context.json ? JsonLine(*found) : Heading(game) + "\n");

  const std::string how_to_go_on = HowToGoOn(context, game.game_id(), player, bot);
  const PartingWords on_signal(how_to_go_on, context.json ? STDERR_FILENO : STDOUT_FILENO);
  const absl::StatusOr<bool> ended = PlayAs(context, game, player, bot);
  if (!ended.value_or(false) && ReasonOf(ended.status()) != reasons::kGameNotFound)
    (context.json || !std::cout.good() ? std::cerr : std::cout) << how_to_go_on << std::flush;
  return ended.ok() ? Exit::kDone : Fail(context, ended.status());
}

// Whoever asks only for a large board usually means five in a row.
void WarnOfLongLine(const formats::StatedRules& rules) {
  const int length = rules.size ? std::min(rules.size->rows, rules.size->cols) : 0;
  if (rules.win_length || rules.renju || length <= 5) return;
  PrintError(absl::StrCat("This asks for ", length, " in a row. For ",
                          rules.gravity ? "four, use --game connect-four or --win 4."
                                        : "five, use --game gomoku or --win 5."));
}

Exit RunPlay(const Context& context, const std::string& game_id, int player,
             const GameOptions& options, BotOptions bot) {
  if (!game_id.empty()) {
    return PlayIn(context, context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id)), player,
                  bot);
  }
  WarnOfLongLine(options.rules);
  if (player == 0) player = 1;
  if (bot.level == v1::BOT_LEVEL_UNSPECIFIED) bot.level = v1::BOT_LEVEL_BEST;
  v1::CreateGameRequest request = CreateGameRequestFor("", options);
  // A bot's seat needs a fixed order of turns. Without one, this program moves the bot.
  const std::optional<formats::Turns> turns = options.rules.turns;
  if (turns != formats::Turns::kAlternate && turns != formats::Turns::kFree)
    *request.add_bots() = BotFor(3 - player, bot);
  return PlayIn(context, context.client.CreateGame(request), player, bot);
}

}  // namespace

Action DefinePlay(CLI::App& command) {
  command.description("Play against the bot, or as one player of a game")
      ->footer("tictactoe play --game gomoku --as O");
  static std::string game_id;
  static int player = 0;
  static GameOptions game;
  static BotOptions bot;
  AddGameOptions(command, game);
  const std::vector<CLI::Option*> for_new_game =
      command.get_options([&](CLI::Option* option) { return option != command.get_help_ptr(); });
  CLI::Option* id = AddOption(
      command, "ID", game_id, ParseGameId,
      "A game to join. With --level, the bot takes its other side, unless it has a bot already");
  for (CLI::Option* option : for_new_game) option->excludes(id);
  AddChoice(command, "--as", player, kPlayers, "By default X, or with an ID whoever is next");
  AddBotOptions(command, bot);
  return [](const Context& context) { return RunPlay(context, game_id, player, game, bot); };
}

}  // namespace tictactoe::cli
