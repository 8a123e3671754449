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

formats::Step StepFor(const v1::PlayedMove& move, const v1::Rules& rules) {
  if (move.takes_back()) return {formats::TakeBack{}};
  if (rules.gravity())
    return {formats::Move{0, move.col(), move.player(), formats::Move::Form::kDrop}};
  return {formats::Move{move.row(), move.col(), move.player()}};
}

// Adds the step that ends the game, unless the board did. Returns what that step can't say.
std::string AddEnding(const v1::GameStatus& status, formats::ScriptGame& script) {
  std::vector<formats::Step>& steps = script.steps;
  using enum formats::End::Kind;
  const int loser = status.winner() == 0 ? 0 : 3 - status.winner();
  const auto end = [&](formats::End::Kind kind) {
    steps.push_back({formats::End{kind, loser}});
    script.note = status.note();
  };
  switch (status.end_reason()) {
    case v1::END_REASON_AGREED_DRAW:
      end(kDraw);
      break;
    case v1::END_REASON_ABORTED:
      end(kAbort);
      break;
    case v1::END_REASON_FORFEIT:
      end(kForfeit);
      break;
    case v1::END_REASON_RESIGNATION:
      steps.push_back({formats::Resign{loser}});
      break;
    case v1::END_REASON_TIMEOUT:
      steps.push_back({formats::Resign{loser}});
      return MarkOf(loser) + " ran out of time";
    case v1::END_REASON_ILLEGAL_MOVE:
      steps.push_back({formats::End{kIllegalMove, loser}});
      return status.note();
    default:
      break;
  }
  return "";
}

formats::Step ExpectationOf(const v1::GameStatus& status) {
  if (status.state() == v1::GAME_STATE_DRAWN) return {formats::ExpectDraw{}};
  if (status.state() == v1::GAME_STATE_ABORTED) return {formats::ExpectAborted{}};
  return {formats::ExpectWinner{status.winner()}};
}

std::string ScriptOf(const v1::Game& game, const std::vector<v1::PlayedMove>& moves) {
  formats::ScriptGame script{.rules = ToStatedRules(game.rules())};
  for (const v1::PlayedMove& move : moves) {
    if (move.move_number() > game.rules().opening_size())
      script.steps.push_back(StepFor(move, game.rules()));
  }
  const std::string comment = AddEnding(game.status(), script);
  script.steps.push_back(ExpectationOf(game.status()));
  return formats::WriteScript(
      script,
      {"Game " + game.game_id() + (game.players().empty() ? "" : ": ") + DescribePlayers(game),
       comment});
}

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
