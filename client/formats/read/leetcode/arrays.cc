#include "client/formats/read/readers.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "client/formats/notation/moves.h"
#include "client/formats/read/leetcode/outputs.h"
#include "client/formats/read/leetcode/pasted_lists.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// A terminal wraps lines even inside a word.
bool IsCall(absl::string_view item, absl::string_view name) {
  return absl::EqualsIgnoreCase(absl::StrReplaceAll(item, {{"\n", ""}}), name);
}

// True of a damaged array of calls too, so that it is reported and not skipped as prose.
bool IsCalls(List list) {
  if (IsInSentence(list) &&
      (absl::StrContains(list.items, "...") || absl::StrContains(list.items, "…"))) {
    return false;
  }
  const bool quoted = list.items.find_first_of("\"'") != absl::string_view::npos;
  const bool constructs = IsCall(list.TakeItem(), "TicTacToe");
  const bool moves = IsCall(list.TakeItem(), "move");
  return quoted ? constructs || moves : constructs && moves;
}

absl::Status CheckCalls(List calls) {
  for (absl::string_view name = "TicTacToe"; calls.HasItems(); name = "move") {
    if (const absl::string_view item = calls.TakeItem(); !IsCall(item, name)) {
      return ErrorAt(calls.line, "expected the call \"", name, "\", not ", Quote(item));
    }
  }
  return calls.closed ? absl::OkStatus() : ErrorAt(calls.line, "the array of calls has no ]");
}

// Skips commas, and comments after an argument list, up to a bracket or anything unexpected.
absl::string_view SkipFiller(absl::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n,"), text.size()));
    if (!absl::StartsWith(text, "//") && !absl::StartsWith(text, "#")) return text;
    TakeUntil(text, "\n[");
  }
}

// Whether `lists` is at the first bracket of `[[3]...`, whatever the 3 may be.
bool OpensArguments(const Lists& lists) {
  return !lists.list().closed && SkipFiller(lists.list().items).empty() && !lists.rest().empty();
}

// Arguments on a line of their own, whose calls are missing or too damaged to recognise.
bool IsStrayArguments(Lists lists) {
  if (!OpensArguments(lists) || IsInSentence(lists.list())) return false;
  return lists.Next() && IsInteger(Trim(lists.list().items)) && lists.list().CountItems() == 1 &&
         lists.Next() && lists.list().CountItems() == 3;
}

absl::Status ReadArgumentList(List list, Record& game) {
  const bool constructs = !game.rules.size;
  const int line = list.line;
  if (!list.closed) return ErrorAt(line, "the argument list ", Quote(list.items), " has no ]");
  if (list.CountItems() != (constructs ? 1 : 3)) {
    return ErrorAt(line, constructs ? "TicTacToe takes [size]" : "move takes [row,col,player]",
                   ", not ", Quote(list.items));
  }
  if (constructs) {
    const absl::StatusOr<int> side = ParseLength(line, "size", list.TakeItem());
    if (side.ok()) game.rules.size = BoardSize{*side, *side};
    return side.status();
  }
  const absl::string_view row = list.TakeItem(), col = list.TakeItem(), player = list.TakeItem();
  if (player.empty()) return ErrorAt(line, "player is missing");
  const absl::StatusOr<Move> move = ParseMove(line, row, col, player);
  if (move.ok()) game.steps.push_back({*move, line});
  return move.status();
}

// Reads from the calls, where `lists` is, to the last argument list.
absl::StatusOr<Record> ReadInput(Lists& lists) {
  const List calls = lists.list();
  RETURN_IF_ERROR(CheckCalls(calls));
  do {
    if (!lists.Next() || IsCalls(lists.list())) {
      return ErrorAt(calls.line, "no array of arguments like [[3],[0,0,1]] follows these calls");
    }
  } while (!OpensArguments(lists));

  const int line = lists.list().line;
  Record game{.line = calls.line};
  do {
    lists.Next();
    RETURN_IF_ERROR(ReadArgumentList(lists.list(), game));
  } while (absl::StartsWith(SkipFiller(lists.rest()), "["));
  if (absl::string_view rest = SkipFiller(lists.rest()); !absl::StartsWith(rest, "]")) {
    return ErrorAt(lists.list().line, "expected another argument list or the closing ], not ",
                   rest.empty() ? "the end of the file" : Quote(TakeUntil(rest, "\n")));
  }
  if (const int count = static_cast<int>(game.steps.size()) + 1; count != calls.CountItems()) {
    return ErrorAt(line, calls.CountItems(), " calls have ", count, " argument lists");
  }
  return game;
}

}  // namespace

bool HasLeetCodeArrays(absl::string_view text) {
  if (!absl::StrContains(text, '[')) return false;
  const std::string plain = StripMarkup(text);
  for (Lists lists(plain); lists.Next();) {
    if (IsCalls(lists.list()) || IsStrayArguments(lists)) return true;
  }
  return false;
}

Records ReadLeetCodeArrays(absl::string_view typed, Reading& reading) {
  WarnOfUndecodedLines(typed, reading, "[[");
  const std::string plain = StripMarkup(Normalize(typed));
  std::vector<Record> games;
  Lists lists(plain);
  for (bool more = lists.Next(); more;) {
    if (IsStrayArguments(lists)) {
      return ErrorAt(lists.list().line,
                     R"(no array of calls like ["TicTacToe","move"] comes before these arguments)");
    }
    if (IsLabelledOutputs(lists.list())) {
      return ErrorAt(lists.list().line, "these outputs must come after their calls and arguments");
    }
    if (!IsCalls(lists.list())) {
      more = lists.Next();
      continue;
    }
    ASSIGN_OR_RETURN(Record game, ReadInput(lists));
    Outputs outputs(static_cast<int>(game.steps.size()));
    while ((more = lists.Next()) && !IsCalls(lists.list()) && !IsStrayArguments(lists)) {
      outputs.Consider(lists.list());
    }
    RETURN_IF_ERROR(outputs.AddExpectations(game));
    games.push_back(std::move(game));
  }
  return games;
}

}  // namespace tictactoe::formats
