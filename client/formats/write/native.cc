#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/formats/notation/rules.h"
#include "client/formats/text.h"
#include "client/formats/write/write.h"

namespace tictactoe::formats {
namespace {

absl::string_view Mark(int player) { return player == 1 ? "X" : player == 2 ? "O" : "0"; }

// Letters beyond ASCII stay as they are, unless reading the script would change any.
std::string Quoted(const std::string& text) {
  std::string escaped = absl::Utf8SafeCEscape(text);
  if (Printable(Normalize(escaped)) != escaped) escaped = absl::CEscape(text);
  // These could start a comment, or pass for LeetCode's arrays or calls.
  return absl::StrCat(
      "\"",
      absl::StrReplaceAll(escaped, {{"#", "\\043"}, {"[", "\\133"}, {".move(", "\\056move("}}),
      "\"");
}

// The line that ends the game, unless the board did.
std::string Ending(const Result& result, const std::string& note) {
  using enum Result::Reason;
  const absl::string_view loser = Mark(3 - WinnerOf(result.outcome));
  const std::string noted = note.empty() ? "\n" : absl::StrCat(" ", Quoted(note), "\n");
  if (result.outcome == Outcome::kAborted) return "end abort" + noted;
  switch (result.reason) {
    case kAgreement:
      return "end draw" + noted;
    case kForfeit:
      return absl::StrCat("end forfeit ", loser, noted);
    case kResignation:
      return absl::StrCat("resign ", loser, "\n");
    case kTimeout:
      return absl::StrCat("resign ", loser, "  # ", loser, " ran out of time\n");
    case kIllegalMove:
      return absl::StrCat("end illegal ", loser, "  # ", Printable(note), "\n");
    default:
      return "";
  }
}

std::string Expectation(Outcome outcome) {
  if (outcome == Outcome::kDraw) return "expect draw\n";
  if (outcome == Outcome::kAborted) return "expect aborted\n";
  return absl::StrCat("expect winner ", Mark(WinnerOf(outcome)), "\n");
}

void AppendRules(const StatedRules& rules, std::string& text) {
  if (rules.size) absl::StrAppend(&text, "size ", rules.size->rows, "x", rules.size->cols, "\n");
  if (rules.win_length) absl::StrAppend(&text, "win ", *rules.win_length, "\n");
  for (const auto& [name, rule] : kSwitches) {
    if (rules.*rule) absl::StrAppend(&text, name, "\n");
  }
  for (const auto& [name, turns] : kTurnNames) {
    if (rules.turns == turns) absl::StrAppend(&text, "turns ", name, "\n");
  }
  if (!rules.opening) return;
  text += "opening";
  for (const Move& cell : *rules.opening) absl::StrAppend(&text, " ", cell.row, ",", cell.col);
  text += "\n";
}

}  // namespace

std::string WriteNative(const Record& game, absl::string_view title) {
  std::string text = title.empty() ? "" : absl::StrCat("# ", Printable(title), "\n");
  AppendRules(game.rules, text);
  if (!game.players[0].empty() || !game.players[1].empty())
    absl::StrAppend(&text, "players ", Quoted(game.players[0]), " ", Quoted(game.players[1]), "\n");
  if (!game.date.empty()) absl::StrAppend(&text, "date ", Quoted(game.date), "\n");
  for (const Step& step : game.steps) {
    const auto* move = std::get_if<Move>(&step.action);
    if (move == nullptr) {
      text += "undo\n";
    } else {
      absl::StrAppend(&text, game.rules.gravity ? "drop" : absl::StrCat(move->row), " ", move->col,
                      " ", Mark(move->player), "\n");
    }
  }
  if (!game.result) return text;
  return text + Ending(*game.result, game.note) + Expectation(game.result->outcome);
}

}  // namespace tictactoe::formats
