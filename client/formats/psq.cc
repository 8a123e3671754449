#include "client/formats/readers.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/fields.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

constexpr absl::string_view kSignature = "Piskvorky";

// The parts of a record after its header, in order. Each may be absent.
enum class Part { kMove, kFirstName, kSecondName, kCode, kResult, kUnknown };

// Column, row and milliseconds, if the line is a move.
using Fields = std::array<absl::string_view, 3>;

Fields Split(absl::string_view line) {
  Fields fields;
  size_t count = 0;
  for (const absl::string_view field : absl::StrSplit(line, absl::MaxSplits(',', 2))) {
    fields[count++] = Trim(field);
  }
  return fields;
}

bool HasLetter(absl::string_view text) {
  return std::ranges::any_of(text,
                             [](unsigned char c) { return absl::ascii_isalpha(c) || c > 127; });
}

// Strict about the trailer, so that a damaged move isn't taken for a part of it.
Part Classify(absl::string_view line, const Fields& fields, Part previous) {
  const auto& [first, second, third] = fields;
  if (IsInteger(first) && IsInteger(second) && (third.empty() || IsInteger(third))) {
    return Part::kMove;
  }
  if (IsInteger(line)) return Part::kCode;
  if (IsInteger(first) && HasLetter(second) && third.empty() && previous != Part::kMove) {
    return Part::kResult;
  }
  if (!HasLetter(line) || std::ranges::any_of(fields, IsInteger)) return Part::kUnknown;
  return previous == Part::kMove ? Part::kFirstName : Part::kSecondName;
}

absl::StatusOr<ScriptGame> ReadHeader(int line, absl::string_view text) {
  text.remove_prefix(kSignature.size());
  const absl::StatusOr<BoardSize> size = ParseSize(line, Trim(TakeUntil(text, ",")));
  if (!size.ok()) return size.status();
  // The header gives the width first.
  const BoardSize turned = {.rows = size->cols, .cols = size->rows};
  return ScriptGame{.rules = {.size = turned, .win_length = 5, .turns = Turns::kXFirst},
                    .line = line};
}

absl::Status ReadMove(int line, const Fields& fields, ScriptGame& game) {
  const absl::StatusOr<Move> from_one = ParseMove(line, fields[1], fields[0], "");
  if (!from_one.ok()) return from_one.status();
  if (std::min(from_one->row, from_one->col) == std::numeric_limits<int>::min()) {
    return ErrorAt(line, "the cell is out of range");
  }
  const int player = game.steps.size() % 2 == 0 ? 1 : 2;
  game.steps.push_back({Move{from_one->row - 1, from_one->col - 1, player}, line});
  return absl::OkStatus();
}

// Records may be joined in one file. An engine's name can start with the signature, too.
bool IsLaterHeader(absl::string_view line) { return IsPsq(line) && absl::StrContains(line, ','); }

}  // namespace

bool IsPsq(absl::string_view text) { return absl::StartsWithIgnoreCase(Trim(text), kSignature); }

absl::StatusOr<std::vector<ScriptGame>> ReadPsq(absl::string_view text) {
  std::vector<ScriptGame> games;
  Part previous = Part::kMove;
  Lines after_moves(text);  // The first line that isn't a move: the one to blame for a bad trailer.
  for (Lines lines(text); lines.Next();) {
    if (games.empty() || IsLaterHeader(lines.text())) {
      const absl::StatusOr<ScriptGame> game = ReadHeader(lines.number(), lines.text());
      if (!game.ok()) return game.status();
      games.push_back(*game);
      previous = Part::kMove;
      continue;
    }
    const Fields fields = Split(lines.text());
    const Part part = Classify(lines.text(), fields, previous);
    if (previous == Part::kMove) after_moves = lines;
    if (part == Part::kMove && previous == Part::kMove) {
      if (absl::Status read = ReadMove(lines.number(), fields, games.back()); !read.ok())
        return read;
    } else if (part == Part::kUnknown || part <= previous) {
      const Lines& culprit = part == Part::kUnknown ? lines : after_moves;
      return ErrorAt(culprit.number(), Quote(culprit.text()),
                     " is neither a move (column,row,milliseconds) nor part of a closing trailer ",
                     "(two names, a code and a result)");
    }
    previous = part;
  }
  return games;
}

}  // namespace tictactoe::formats
