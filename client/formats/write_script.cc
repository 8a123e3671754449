#include "client/formats/script.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/formats/native.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

absl::string_view Mark(int player) { return player == 1 ? "X" : player == 2 ? "O" : "0"; }

std::string CellOf(const Move& move, absl::string_view separator) {
  if (move.form == Move::Form::kDrop) return absl::StrCat("drop ", move.col);
  if (move.form == Move::Form::kRowAndCol) return absl::StrCat(move.row, separator, move.col);
  return absl::StrCat(std::string(1, static_cast<char>('a' + move.col)), move.row);
}

// Letters beyond ASCII stay as they are, unless reading the script would change any.
std::string Quoted(const std::string& note) {
  std::string escaped = absl::Utf8SafeCEscape(note);
  if (Printable(FoldPunctuation(DecodeText(escaped).value_or(""))) != escaped)
    escaped = absl::CEscape(note);
  // These could start a comment, or pass for LeetCode's arrays.
  return absl::StrCat("\"", absl::StrReplaceAll(escaped, {{"#", "\\043"}, {"[", "\\133"}}), "\"");
}

struct Statement {
  std::string operator()(const Move& move) const {
    return move.player == 0 ? CellOf(move, " ")
                            : absl::StrCat(CellOf(move, " "), " ", Mark(move.player));
  }
  std::string operator()(const TakeBack& undo) const {
    return undo.count == 1 ? "undo" : absl::StrCat("undo ", undo.count);
  }
  std::string operator()(const End& end) const {
    std::string text = absl::StrCat("end ", kEndNames[static_cast<int>(end.kind)].first);
    if (end.loser != 0) absl::StrAppend(&text, " ", Mark(end.loser));
    if (!note.empty()) absl::StrAppend(&text, " ", Quoted(note));
    return text;
  }
  std::string operator()(const Resign& resign) const {
    return absl::StrCat("resign ", Mark(resign.player));
  }
  std::string operator()(const ExpectWinner& expected) const {
    return absl::StrCat("expect winner ", Mark(expected.winner));
  }
  std::string operator()(const ExpectDraw&) const { return "expect draw"; }
  std::string operator()(const ExpectAborted&) const { return "expect aborted"; }

  const std::string& note;
};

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
  for (const Move& cell : *rules.opening) absl::StrAppend(&text, " ", CellOf(cell, ","));
  text += "\n";
}

}  // namespace

std::string WriteScript(const ScriptGame& game, const Comments& comments) {
  std::string text;
  if (!comments.title.empty()) absl::StrAppend(&text, "# ", Printable(comments.title), "\n");
  AppendRules(game.rules, text);
  for (const Step& step : game.steps) {
    text += std::visit(Statement{game.note}, step.action);
    const bool ends =
        std::holds_alternative<Resign>(step.action) || std::holds_alternative<End>(step.action);
    if (ends && !comments.ending.empty())
      absl::StrAppend(&text, "  # ", Printable(comments.ending));
    text += '\n';
  }
  return text;
}

}  // namespace tictactoe::formats
