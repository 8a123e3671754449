#include "client/formats/write_record.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/formats/fields.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr absl::string_view kSgfLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

template <typename... Parts>
absl::Status CantHold(absl::string_view format, const Parts&... parts) {
  return absl::FailedPreconditionError(absl::StrCat(format, " ", parts...));
}

absl::Status CheckIsGomoku(absl::string_view format, const GameRecord& game) {
  if (game.rules.gravity) return CantHold(format, "has no gravity");
  if (game.rules.win_length != 5)
    return CantHold(format, "is for five in a row, and this game is ",
                    game.rules.win_length.value_or(0));
  const auto same_side = [](const Move& a, const Move& b) { return a.player == b.player; };
  if (std::ranges::adjacent_find(game.marks, same_side) != game.marks.end())
    return CantHold(format, "needs the sides to take turns");
  return absl::OkStatus();
}

const char* RuleName(const StatedRules& rules) {
  return rules.renju ? "Renju" : rules.exact_length ? "Standard" : "Freestyle";
}

// No reader may take it for a move, a code or the next record.
std::string PsqName(const std::string& name, absl::string_view side) {
  if (Trim(name).empty()) return std::string(side);
  const bool is_plain =
      absl::ascii_isalpha(name[0]) && !absl::StartsWithIgnoreCase(name, "piskvorky");
  return absl::StrCat(is_plain ? "" : side, is_plain ? "" : " ",
                      absl::StrReplaceAll(Printable(name), {{",", " "}, {"[", "("}}));
}

std::string SgfText(absl::string_view property, const std::string& text) {
  return text.empty()
             ? ""
             : absl::StrCat(property, "[",
                            absl::StrReplaceAll(Printable(text), {{"\\", "\\\\"}, {"]", "\\]"}}),
                            "]");
}

std::string SgfResult(const GameRecord& game) {
  using enum GameRecord::Ending;
  if (game.ending == kNone || game.ending == kAborted) return game.ending == kNone ? "" : "Void";
  if (game.winner == 0) return "0";
  return absl::StrCat(game.winner == 1 ? "B+" : "W+", game.ending == kResignation ? "R"
                                                      : game.ending == kTimeout   ? "T"
                                                      : game.ending == kForfeit   ? "F"
                                                                                  : "");
}

}  // namespace

absl::StatusOr<std::string> WritePsq(const GameRecord& game) {
  RETURN_IF_ERROR(CheckIsGomoku("psq", game));
  if (!game.marks.empty() && game.marks[0].player != 1) return CantHold("psq", "needs X to open");
  const BoardSize size = game.rules.size.value_or(BoardSize());
  std::string text = absl::StrCat("Piskvorky ", size.cols, "x", size.rows, ", 11:11, 0\n");
  for (const Move& mark : game.marks)
    absl::StrAppend(&text, mark.col + 1, ",", mark.row + 1, ",0\n");
  return absl::StrCat(text, PsqName(game.players[0], "Black"), "\n",
                      PsqName(game.players[1], "White"), "\n-1\n", game.winner, ",",
                      RuleName(game.rules), "\n");
}

absl::StatusOr<std::string> WriteSgf(const GameRecord& game) {
  RETURN_IF_ERROR(CheckIsGomoku("sgf", game));
  const auto [rows, cols] = game.rules.size.value_or(BoardSize());
  if (std::max(rows, cols) > std::ssize(kSgfLetters))
    return CantHold("sgf", "has at most ", kSgfLetters.size(), " rows and columns");
  std::string text = absl::StrCat(
      "(;FF[4]GM[4]CA[UTF-8]SZ[", cols, rows == cols ? "" : absl::StrCat(":", rows), "]RU[",
      RuleName(game.rules), "]", SgfText("GN", game.name), SgfText("PB", game.players[0]),
      SgfText("PW", game.players[1]), SgfText("RE", SgfResult(game)), SgfText("GC", game.note));
  constexpr int kMovesInLine = 12;
  for (int played = 0; const Move& mark : game.marks) {
    absl::StrAppend(&text, played++ % kMovesInLine == 0 ? "\n" : "",
                    mark.player == 1 ? ";B[" : ";W[", kSgfLetters.substr(mark.col, 1),
                    kSgfLetters.substr(mark.row, 1), "]");
  }
  return text + ")\n";
}

}  // namespace tictactoe::formats
