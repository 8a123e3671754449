// The commands `move` and `drop`.

#include "client/cli/commands/commands.h"
#include "client/cli/output/board.h"
#include "client/cli/output/notation.h"
#include "client/formats/notation/moves.h"

namespace tictactoe::cli {
namespace {

Exit MakeMove(const Context& context, const std::string& game_id, const formats::Move& move) {
  while (true) {
    const auto before = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
    if (!before.ok()) return Fail(context, before.status());
    const v1::Game& game = before->game();
    const v1::MoveRequest request =
        MoveRequestFor(game, move, game.status().move_count() + 1, game.status().next_player());
    const auto answer = context.client.Move(request);
    // Somebody moved in between. With no player named, going on would play for the other side.
    if (ReasonOf(answer.status()) == reasons::kMoveNumberConflict && move.player != 0) continue;
    if (!answer.ok()) return Fail(context, InWordsOf(move, game.rules(), answer.status()));

    Board board(game.rules(), before->board());
    if (const auto mark = MarkPlacedBy(request, answer->status())) board.Apply(*mark);
    if (!context.json && !game.players().empty()) std::cout << DescribePlayers(game) << "\n";
    std::cout << (context.json ? JsonLine(*answer)
                               : board.Draw(answer->status(), context.terminal));
    return Exit::kDone;
  }
}

// A row, or a whole cell such as h8.
std::optional<formats::Move> ParseRow(const std::string& text) {
  const std::optional<int> row = ParseInteger(text);
  return row ? formats::Move{*row} : formats::LetteredCell(text);
}

Exit RunMove(const Context& context, const std::string& game_id, const formats::Move& start,
             const std::optional<std::string>& next_word, int player) {
  formats::Move move = start;
  if (move.form == formats::Move::Form::kLettered) {
    const std::optional<int> mover = next_word ? ParseChoice(kPlayers, *next_word) : 0;
    if (!mover || player != 0)
      return BadUsage("only a player may follow a cell such as h8: 1, 2, X or O");
    move.player = *mover;
  } else {
    const std::optional<int> col = ParseInteger(next_word.value_or(""));
    if (!col)
      return BadUsage(
          "a row needs a column after it, as a number. With gravity, use `tictactoe drop`");
    move = {move.row, *col, player};
  }
  return MakeMove(context, game_id, move);
}

}  // namespace

Action DefineMove(CLI::App& command) {
  command.description("Make a move")->footer("tictactoe move demo 0 2 X");
  static std::string game_id;
  static formats::Move start;
  static std::optional<std::string> next_word;
  static int player = 0;
  AddGameId(command, game_id);
  AddOption(command, "ROW", start, ParseRow,
            "A number, from 0 at the top; or a whole cell such as h8")
      ->required();
  AddOption(command, "COL", next_word, ParseAnyText, "After a row: a number, from 0 at the left");
  AddChoice(command, "PLAYER", player, kPlayers, "By default whoever is next");
  return [](const Context& context) { return RunMove(context, game_id, start, next_word, player); };
}

Action DefineDrop(CLI::App& command) {
  command.description("Drop a mark into a column, in a game with gravity")
      ->footer("tictactoe drop demo 3");
  static std::string game_id;
  static formats::Move move{.form = formats::Move::Form::kDrop};
  AddGameId(command, game_id);
  AddOption(command, "COL", move.col, ParseInteger<int>, "A number, from 0 at the left")
      ->required();
  AddChoice(command, "PLAYER", move.player, kPlayers, "By default whoever is next");
  return [](const Context& context) { return MakeMove(context, game_id, move); };
}

}  // namespace tictactoe::cli
