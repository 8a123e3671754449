// The formats of other programs: psq and SGF.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "client/formats/notation/words.h"
#include "client/formats/text.h"
#include "client/formats/write/write.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr absl::string_view kSgfLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

template <typename... Parts>
absl::Status CantHold(absl::string_view format, const Parts&... parts) {
  return absl::FailedPreconditionError(absl::StrCat(format, " ", parts...));
}

// Those that stand, with the opening's.
std::vector<Move> AllMarks(const Record& game) {
  std::vector<Move> marks = game.rules.opening.value_or(std::vector<Move>());
  for (int player = game.rules.turns == Turns::kOFirst ? 2 : 1; Move & mark : marks)
    mark.player = std::exchange(player, 3 - player);
  std::ranges::copy(MarksOf(game), std::back_inserter(marks));
  return marks;
}

absl::Status CheckIsGomoku(absl::string_view format, const Record& game,
                           const std::vector<Move>& marks) {
  if (game.rules.gravity) return CantHold(format, "has no gravity");
  if (game.rules.win_length != 5)
    return CantHold(format, "is for five in a row, and this game is ",
                    game.rules.win_length.value_or(0));
  const auto same_side = [](const Move& a, const Move& b) { return a.player == b.player; };
  if (std::ranges::adjacent_find(marks, same_side) != marks.end())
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

std::string SgfText(absl::string_view property, absl::string_view text) {
  return text.empty()
             ? ""
             : absl::StrCat(property, "[",
                            absl::StrReplaceAll(Printable(text),
                                                {{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}}),
                            "]");
}

std::string SgfResult(const Result& result) {
  using enum Result::Reason;
  if (result.outcome == Outcome::kNoWinner) return "";
  if (result.outcome == Outcome::kAborted) return "Void";
  if (result.outcome == Outcome::kDraw) return "0";
  return absl::StrCat(result.outcome == Outcome::kXWon ? "B+" : "W+",
                      result.reason == kOnTheBoard    ? ""
                      : result.reason == kResignation ? "R"
                      : result.reason == kTimeout     ? "T"
                                                      : "F");
}

}  // namespace

absl::StatusOr<std::string> WritePsq(const Record& game) {
  const std::vector<Move> marks = AllMarks(game);
  RETURN_IF_ERROR(CheckIsGomoku("psq", game, marks));
  if (!marks.empty() && marks[0].player != 1) return CantHold("psq", "needs X to open");
  const BoardSize size = game.rules.size.value_or(BoardSize());
  std::string text = absl::StrCat("Piskvorky ", size.cols, "x", size.rows, ", 11:11, 0\n");
  for (const Move& mark : marks) absl::StrAppend(&text, mark.col + 1, ",", mark.row + 1, ",0\n");
  // A record's winner is taken to have moved last, so any other can't be named.
  const int winner = WinnerOf(game.result.value_or(Result()).outcome);
  const bool moved_last = winner == (marks.size() % 2 == 1 ? 1 : 2);
  return absl::StrCat(text, PsqName(game.players[0], "Black"), "\n",
                      PsqName(game.players[1], "White"), "\n-1\n", moved_last ? winner : 0, ",",
                      RuleName(game.rules), "\n");
}

absl::StatusOr<std::string> WriteSgf(const Record& game, absl::string_view name) {
  const std::vector<Move> marks = AllMarks(game);
  RETURN_IF_ERROR(CheckIsGomoku("sgf", game, marks));
  const auto [rows, cols] = game.rules.size.value_or(BoardSize());
  if (std::max(rows, cols) > std::ssize(kSgfLetters))
    return CantHold("sgf", "has at most ", kSgfLetters.size(), " rows and columns");
  std::string text = absl::StrCat(
      "(;FF[4]GM[4]CA[UTF-8]SZ[", cols, rows == cols ? "" : absl::StrCat(":", rows), "]RU[",
      RuleName(game.rules), "]", SgfText("GN", name), SgfText("DT", game.date),
      SgfText("PB", game.players[0]), SgfText("PW", game.players[1]),
      SgfText("RE", SgfResult(game.result.value_or(Result()))), SgfText("GC", game.note));
  constexpr int kMovesInLine = 12;
  for (int played = 0; const Move& mark : marks) {
    absl::StrAppend(&text, played++ % kMovesInLine == 0 ? "\n" : "",
                    mark.player == 1 ? ";B[" : ";W[", kSgfLetters.substr(mark.col, 1),
                    kSgfLetters.substr(mark.row, 1), "]");
  }
  return text + ")\n";
}

}  // namespace tictactoe::formats
