#include "client/formats/script.h"

#include "absl/strings/str_cat.h"
#include "client/formats/native.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

absl::string_view Mark(int player) { return player == 1 ? "X" : player == 2 ? "O" : "0"; }

struct Statement {
  std::string operator()(const Move& move) const {
    if (move.player == 0) return absl::StrCat(move.row, " ", move.col);
    return absl::StrCat(move.row, " ", move.col, " ", Mark(move.player));
  }
  std::string operator()(const Resign& resign) const {
    return absl::StrCat("resign ", Mark(resign.player));
  }
  std::string operator()(const ExpectWinner& expected) const {
    return absl::StrCat("expect winner ", Mark(expected.winner));
  }
  std::string operator()(const ExpectDraw&) const { return "expect draw"; }
};

void AppendRules(const StatedRules& rules, std::string& text) {
  if (rules.size) absl::StrAppend(&text, "size ", rules.size->rows, "x", rules.size->cols, "\n");
  if (rules.win_length) absl::StrAppend(&text, "win ", *rules.win_length, "\n");
  if (rules.exact_length) text += "exact\n";
  for (const auto& [name, turns] : kTurnNames) {
    if (rules.turns == turns) absl::StrAppend(&text, "turns ", name, "\n");
  }
}

}  // namespace

std::string WriteScript(const ScriptGame& game, const Comments& comments) {
  std::string text;
  if (!comments.title.empty()) absl::StrAppend(&text, "# ", Printable(comments.title), "\n");
  AppendRules(game.rules, text);
  for (const Step& step : game.steps) {
    text += std::visit(Statement{}, step.action);
    if (std::holds_alternative<Resign>(step.action) && !comments.resignation.empty()) {
      absl::StrAppend(&text, "  # ", Printable(comments.resignation));
    }
    text += '\n';
  }
  return text;
}

}  // namespace tictactoe::formats
