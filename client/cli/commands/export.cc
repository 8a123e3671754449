#include <nlohmann/json.hpp>

#include "client/cli/commands/commands.h"
#include "client/cli/game_record.h"
#include "client/cli/output/refusal.h"
#include "client/formats/write_record.h"

namespace tictactoe::cli {
namespace {

enum class Format { kNative, kPsq, kSgf };
constexpr std::pair<const char*, Format> kFormats[] = {
    {"ttt", Format::kNative}, {"psq", Format::kPsq}, {"sgf", Format::kSgf}};

absl::StatusOr<std::string> RecordText(const v1::Game& game,
                                       const std::vector<v1::PlayedMove>& moves, Format format) {
  const formats::GameRecord record = RecordOf(game, moves);
  absl::StatusOr<std::string> text = format == Format::kPsq ? WritePsq(record) : WriteSgf(record);
  if (!text.ok())
    return Refusal(text.status().code(), "FORMAT_CANNOT_HOLD", text.status().message());
  if (game.status().taken_back() > 0)
    PrintError("warning: the moves that were taken back are left out");
  if (format == Format::kPsq && record.ending > formats::GameRecord::Ending::kOnTheBoard)
    PrintError("warning: psq can't say how this game ended");
  return text;
}

Exit RunExport(const Context& context, const std::string& game_id, Format format) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  const v1::Game& game = found->game();
  const absl::StatusOr<std::vector<v1::PlayedMove>> moves = MovesOf(context.client, game);
  if (!moves.ok()) return Fail(context, moves.status());
  const absl::StatusOr<std::string> text =
      format == Format::kNative ? ScriptOf(game, *moves) : RecordText(game, *moves, format);
  if (!text.ok()) return Fail(context, text.status());
  std::cout << (context.json ? JsonObjectLine({{"game_id", game_id}, {"script", *text}}) : *text);
  return Exit::kDone;
}

}  // namespace

Action DefineExport(CLI::App& command) {
  command.description("Print a script that replays a game")
      ->footer("tictactoe export demo --format sgf");
  static std::string game_id;
  static Format format = Format::kNative;
  AddGameId(command, game_id);
  AddChoice(command, "--format", format, kFormats,
            "By default ttt. The others are for five in a row");
  return [](const Context& context) { return RunExport(context, game_id, format); };
}

}  // namespace tictactoe::cli
