#include "client/formats/read/readers.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/moves.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

struct Call {
  absl::string_view
      before;  // The text since the previous bracket, which ends with the call's name.
  absl::string_view arguments;
  absl::string_view after;  // Up to the next bracket.

  bool constructs() const {
    return absl::EndsWithIgnoreCase(before, "TicTacToe") || absl::EndsWith(before, "Constructor");
  }
  bool moves() const {
    return absl::EndsWithIgnoreCase(before, ".move") ||
           absl::EndsWithIgnoreCase(before, "->move") || before == "move";
  }
};

// Removes the next call whose arguments start with a number. The others are code, or a description.
std::optional<Call> TakeCall(absl::string_view& line) {
  while (!line.empty()) {
    Call call{.before = Trim(TakeUntil(line, "("))};
    absl::ConsumePrefix(&line, "(");
    absl::string_view rest = line;
    call.arguments = TakeUntil(rest, "()");
    call.after = rest.substr(0, rest.find('('));
    absl::string_view arguments = call.arguments;
    if ((call.constructs() || call.moves()) && IsInteger(TakeWord(arguments))) return call;
  }
  return std::nullopt;
}

// The word after `Returns`, `->` or `==`. Empty if there is none.
absl::string_view AnswerIn(absl::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  for (const absl::string_view lead : {"returns", "return", "==", "->", "=>", "//"}) {
    const size_t start = lower.find(lead.data());
    if (start == std::string::npos) continue;
    text.remove_prefix(start + lead.size());
    const absl::string_view word = Trim(TakeWord(text), ".`*");
    // A comment is an answer only if that is all it holds.
    return lead != "//" || (IsInteger(word) && Trim(text).empty()) ? word : "";
  }
  return "";
}

absl::Status ReadAnswer(int line, absl::string_view text, Record& game) {
  const absl::string_view answer = AnswerIn(text);
  if (answer.empty()) return absl::OkStatus();
  const absl::StatusOr<int> winner = ParseWinner(line, answer);
  if (winner.ok()) game.steps.push_back({WinFor(*winner), line});
  return winner.status();
}

absl::Status ReadMove(int line, const Call& call, Record& game) {
  const std::vector<absl::string_view> values =
      absl::StrSplit(call.arguments, absl::MaxSplits(',', 3));
  if (values.size() != 3)
    return ErrorAt(line, "move takes a row, a col and a player, not ", Quote(call.arguments));
  ASSIGN_OR_RETURN(const Move move,
                   ParseMove(line, Trim(values[0]), Trim(values[1]), Trim(values[2], " \t'\"")));
  game.steps.push_back({move, line});
  return ReadAnswer(line, call.after, game);
}

}  // namespace

bool HasLeetCodeCalls(absl::string_view text) {
  for (Lines lines(text); lines.Next();) {
    absl::string_view rest = lines.text();
    const std::optional<Call> call = TakeCall(rest);
    // After a delimiter, it is a note in a table.
    if (call && call->before != "move" &&
        call->before.find_first_of(",;|\t") == absl::string_view::npos)
      return true;
  }
  return false;
}

Records ReadLeetCodeCalls(absl::string_view typed, Reading& reading) {
  WarnOfUndecodedLines(typed, reading, "move(");
  const std::string text = Normalize(typed);
  bool game_is_commented = false;
  std::vector<Record> games;
  for (Lines lines(text); lines.Next();) {
    const int line = lines.number();
    if (absl::StartsWith(lines.text(), "->") && !games.empty()) {
      RETURN_IF_ERROR(ReadAnswer(line, lines.text(), games.back()));
    }
    if (absl::StrContains(lines.text(), ".move(row="))
      reading.Warn(line, "this call was skipped; give its three numbers without names");
    for (absl::string_view rest = lines.text(); const std::optional<Call> call = TakeCall(rest);) {
      // A whole example may be in a comment, but one call among others has been commented out.
      const bool commented =
          absl::StartsWith(call->before, "//") || absl::StartsWith(call->before, "#");
      if (games.empty() || call->constructs()) game_is_commented = commented;
      if (commented && !game_is_commented) break;
      if (games.empty() && call->moves())
        reading.Warn(line, "no call such as TicTacToe(3) gives the size");
      if (games.empty() || call->constructs()) games.push_back({.line = line});
      if (call->moves()) {
        RETURN_IF_ERROR(ReadMove(line, *call, games.back()));
        continue;
      }
      ASSIGN_OR_RETURN(const int side, ParseLength(line, "size", Trim(call->arguments)));
      games.back().rules.size = BoardSize{side, side};
    }
  }
  return games;
}

}  // namespace tictactoe::formats
