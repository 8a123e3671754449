#include <unistd.h>
#include <algorithm>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output/notation.h"
#include "client/cli/output/refusal.h"
#include "client/cli/play/followed_game.h"
#include "client/cli/play/line_editor.h"
#include "client/cli/play/parting_words.h"
#include "client/cli/play/player_input.h"
#include "client/formats/text.h"

namespace tictactoe::cli {
namespace {

std::string HelpFor(const v1::Rules& rules) {
  const std::string centre =
      ColumnLabel(rules, rules.cols() / 2) + RowLabel(rules, rules.rows() / 2);
  const Notation notation = NotationOf(rules);
  const std::string move = notation == Notation::kRowAndCol ? "a row and a column, such as 0 2"
                           : notation == Notation::kColumn  ? "a column, such as " + centre
                                                            : "a cell, such as " + centre;
  return "Type " + move + ", or hint, undo, resign or quit.";
}

// The refusals after which the person is just asked again.
constexpr absl::string_view kMistakes[] = {
    "NOT_UNDERSTOOD",          reasons::kInvalidRequest, reasons::kNotYourTurn,
    reasons::kCellOffBoard,    reasons::kCellOccupied,   reasons::kColumnFull,
    reasons::kCellUnsupported, reasons::kForbiddenMove,  reasons::kCannotTakeBack};

// How long news of the game may wait while the keyboard is being listened to.
constexpr std::chrono::milliseconds kInputPollTime{20};

// Takes turns between the person at the keyboard and the bot or a remote player.
class TurnTaker {
 public:
  TurnTaker(const Context& context, const v1::Game& game, int player, const BotOptions& bot)
      : context_(context),
        game_(context, game),
        player_(player),
        opponent_(3 - player),
        bot_(bot),
        help_(HelpFor(game.rules())) {
    if (on_keyboard_ && context.terminal.interactive && !context.json)
      editor_.emplace([this] { return game_.HasNews(); });
  }

  absl::Status Run(const v1::GameStatus& at_start) {
    const PartingWords on_signal(HowToGoOn(), context_.json ? STDERR_FILENO : STDOUT_FILENO);
    Say(absl::StrFormat("You are %s%s.\n%s\n", MarkOf(player_), HasBot() ? ", against the bot" : "",
                        help_));
    absl::Status status = game_.TakeNews();
    if (status.ok()) status = game_.CatchUp(at_start);
    while (status.ok() && !IsOver(game_.status()) && !quit_ && std::cout.good()) {
      status = ForgiveMistake(IsBotsTurn() ? MoveBot() : AskPerson());
    }
    if (IsOver(game_.status())) {
      game_.Draw();
    } else if (ReasonOf(status) != reasons::kGameNotFound) {
      (context_.json || !std::cout.good() ? std::cerr : std::cout) << HowToGoOn() << std::flush;
    }
    return status;
  }

 private:
  bool HasBot() const { return bot_.level != v1::BOT_LEVEL_UNSPECIFIED; }

  std::string HowToGoOn() const {
    std::string options = " --as " + MarkOf(player_);
    for (const auto& [word, level] : kLevels) {
      if (level == bot_.level) absl::StrAppend(&options, " --level ", word);
    }
    if (bot_.seed) absl::StrAppend(&options, " --seed ", *bot_.seed);
    options += context_.connection_options;
    // An id may start as an option does.
    return "To go on: tictactoe play" +
           (game_.id().starts_with('-') ? options + " -- " + game_.id()
                                        : " " + game_.id() + options) +
           "\n";
  }

  bool IsBotsTurn() const {
    if (!HasBot()) return false;
    if (game_.status().next_player() != 0) return game_.status().next_player() == opponent_;
    // Where the rules leave it open, X opens and then the two take turns.
    return game_.last_player() == 0 ? opponent_ == 1 : game_.last_player() == player_;
  }

  absl::Status MoveBot() {
    const auto answer =
        context_.client.SuggestMove(SuggestMoveRequestFor(game_.id(), opponent_, bot_));
    // It has no legal move.
    if (ReasonOf(answer.status()) == reasons::kForbiddenMove) return game_.Resign(opponent_);
    absl::Status status = answer.ok()
                              ? game_.Move({answer->cell().row(), answer->cell().col()}, opponent_)
                              : answer.status();
    // Somebody else has moved in the bot's place.
    return ReasonOf(status) == reasons::kNotYourTurn ? game_.TakeNews() : status;
  }

  absl::Status AskPerson() {
    game_.Draw();
    const bool on_turn = game_.status().next_player() != opponent_;
    if (!on_turn) Say("Waiting for " + MarkOf(opponent_) + ".\n");
    const std::string prompt = on_turn ? MarkOf(player_) + "> " : "";
    if (editor_) {
      if (const std::optional<std::string> line = editor_->Read(prompt)) return CarryOut(*line);
      Say(editor_->ended() ? "\n" : "\r\x1b[K");
      return editor_->ended() ? CarryOut("quit") : game_.TakeNews();
    }
    Say(prompt);
    // A person may resign or quit while waiting. Piped lines are each meant for a turn.
    if (!on_turn && !on_keyboard_) return game_.TakeNews();
    while (!game_.HasNews()) {
      if (!input_.Wait(kInputPollTime)) continue;
      const std::optional<std::string> line = input_.Take();
      if (!on_keyboard_ || !line) Say(Printable(line.value_or("")) + "\n");
      return CarryOut(line.value_or("quit"));
    }
    if (on_turn) Say("\n");
    return game_.TakeNews();
  }

  absl::Status CarryOut(const std::string& line) {
    const auto [kind, move] = ParseTypedLine(line, game_.rules().gravity());
    switch (kind) {
      case TypedLine::Kind::kMove:
        if (move.player != opponent_) return game_.Move(move, player_);
        return Refusal(absl::StatusCode::kInvalidArgument, "NOT_UNDERSTOOD", "you are ",
                       MarkOf(player_));
      case TypedLine::Kind::kUndo:
        return Undo();
      case TypedLine::Kind::kResign:
        return game_.Resign(player_);
      case TypedLine::Kind::kUnknown:
        return Refusal(absl::StatusCode::kInvalidArgument, "NOT_UNDERSTOOD", formats::Quote(line),
                       " is not a move. ", help_);
      case TypedLine::Kind::kHint:
        // The game goes on if it is refused, as it is to a seat token.
        Hint(context_, game_.id(), player_, {.seed = bot_.seed});
        break;
      case TypedLine::Kind::kHelp:
        Say(absl::StrFormat("%s\n", help_));
        break;
      case TypedLine::Kind::kQuit:
        quit_ = true;
        break;
      case TypedLine::Kind::kBlank:
        break;
    }
    return absl::OkStatus();
  }

  absl::Status Undo() {
    const absl::Status status = game_.Undo(player_);
    if (!absl::IsPermissionDenied(status)) return status;
    return Refusal(absl::StatusCode::kFailedPrecondition, reasons::kCannotTakeBack,
                   "only whoever runs the game may undo a move");
  }

  // OK if the game can go on after this outcome of a turn.
  absl::Status ForgiveMistake(const absl::Status& outcome) {
    const std::string reason = ReasonOf(outcome);
    const bool overtaken = reason == reasons::kGameOver || reason == reasons::kMoveNumberConflict;
    const bool mistaken = std::ranges::count(kMistakes, reason) > 0;
    if (!overtaken && !mistaken) return outcome;
    if (context_.json) std::cout << JsonLine(outcome);
    PrintError(outcome.message());
    return overtaken ? game_.TakeNews() : absl::OkStatus();
  }

  void Say(const std::string& text) const {
    std::cout << (context_.json ? "" : text) << std::flush;
  }

  const Context& context_;
  FollowedGame game_;
  const int player_;
  const int opponent_;
  const BotOptions bot_;  // With no level, there is no bot.
  const std::string help_;
  const bool on_keyboard_ = isatty(STDIN_FILENO) != 0;
  std::optional<LineEditor> editor_;
  InputLines input_;  // For when there is no editor.
  bool quit_ = false;
};

template <typename Response>
Exit PlayIn(const Context& context, const absl::StatusOr<Response>& found, int player,
            const BotOptions& bot) {
  if (!found.ok()) return Fail(context, found.status());
  const v1::Game& game = found->game();
  std::cout << (context.json ? JsonLine(*found) : Heading(game) + "\n");
  if (player == 0) player = std::max(game.status().next_player(), 1);
  const absl::Status status = TurnTaker(context, game, player, bot).Run(game.status());
  return status.ok() ? Exit::kDone : Fail(context, status);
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
             const GameOptions& options, const BotOptions& bot) {
  if (!game_id.empty())
    return PlayIn(context, context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id)), player,
                  bot);
  WarnOfLongLine(options.rules);
  const v1::BotLevel level =
      bot.level == v1::BOT_LEVEL_UNSPECIFIED ? v1::BOT_LEVEL_BEST : bot.level;
  return PlayIn(context, context.client.CreateGame(CreateGameRequestFor("", options)),
                std::max(player, 1), {level, bot.seed});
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
  CLI::Option* id = AddOption(command, "ID", game_id, ParseGameId,
                              "A game to join. With --level, the bot takes its other side");
  for (CLI::Option* option : for_new_game) option->excludes(id);
  AddChoice(command, "--as", player, kPlayers, "By default X, or with an ID whoever is next");
  AddBotOptions(command, bot);
  return [](const Context& context) { return RunPlay(context, game_id, player, game, bot); };
}

}  // namespace tictactoe::cli
