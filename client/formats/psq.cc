#include "client/formats/readers.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/fields.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr absl::string_view kSignature = "Piskvorky";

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

bool IsMove(const Fields& fields) {
  return IsInteger(fields[0]) && IsInteger(fields[1]) &&
         (fields[2].empty() || IsInteger(fields[2]));
}

// The tournament's leagues are named for their rules, as in `Standard2`.
void ReadLeague(int line, absl::string_view league, StatedRules& rules, Reading& reading) {
  rules.renju = absl::StartsWithIgnoreCase(league, "renju");
  rules.exact_length = absl::StartsWithIgnoreCase(league, "standard");
  if (!rules.renju && !rules.exact_length && !absl::StartsWithIgnoreCase(league, "freestyle") &&
      !absl::StartsWithIgnoreCase(league, "fastgame")) {
    reading.Warn(line, "the rule of the league ", Quote(league),
                 " is not known here, so five or more win");
  }
}

// Up to two names, a code such as -1, and a result such as `1,Renju`, each of which may be absent.
absl::Status ReadTrailer(std::vector<Lines> trailer, ScriptGame& game, Reading& reading) {
  if (const Fields last = Split(trailer.empty() ? "" : trailer.back().text());
      IsInteger(last[0]) && last[1].size() > 1 && HasLetter(last[1]) && last[2].empty()) {
    ReadLeague(trailer.back().number(), last[1], game.rules, reading);
    trailer.pop_back();
  }
  const bool has_code = !trailer.empty() && IsInteger(trailer.back().text());
  if (has_code) trailer.pop_back();
  for (const Lines& line : trailer) {
    // Unless the trailer is whole, a name with a number in it is more likely a damaged move.
    const bool whole = has_code && trailer.size() == 2;
    const bool is_name =
        whole ? !IsMove(Split(line.text()))
              : HasLetter(line.text()) && std::ranges::none_of(Split(line.text()), IsInteger);
    const bool before_moves = trailer.size() > 2 || IsMove(Split(trailer.back().text()));
    if (!is_name || before_moves) {
      return ErrorAt(line.number(), Quote(line.text()),
                     " is neither a move (column,row,milliseconds) nor part of a closing trailer ",
                     "(two names, a code and a result)");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<ScriptGame> ReadHeader(int line, absl::string_view text) {
  text.remove_prefix(kSignature.size());
  ASSIGN_OR_RETURN(const BoardSize size, ParseSize(line, Trim(TakeUntil(text, ","))));
  // The header gives the width first.
  const BoardSize turned = {.rows = size.cols, .cols = size.rows};
  return ScriptGame{.rules = {.size = turned, .win_length = 5, .turns = Turns::kXFirst},
                    .line = line,
                    .origin = ScriptGame::Origin::kKnown};
}

absl::Status ReadMove(int line, const Fields& fields, ScriptGame& game) {
  ASSIGN_OR_RETURN(const Move from_one, ParseMove(line, fields[1], fields[0], ""));
  if (std::min(from_one.row, from_one.col) == std::numeric_limits<int>::min()) {
    return ErrorAt(line, "the cell is out of range");
  }
  const int player = game.steps.size() % 2 == 0 ? 1 : 2;
  game.steps.push_back({Move{from_one.row - 1, from_one.col - 1, player}, line});
  return absl::OkStatus();
}

// Records may be joined in one file. An engine's name can start with the signature, too.
bool IsLaterHeader(absl::string_view line) {
  return IsPsq(line) && absl::StrContains(line, ',') && ReadHeader(0, line).ok();
}

}  // namespace

bool IsPsq(absl::string_view text) { return absl::StartsWithIgnoreCase(Trim(text), kSignature); }

Games ReadPsq(absl::string_view text, Reading& reading) {
  constexpr size_t kMoreThanATrailer = 5;
  std::vector<ScriptGame> games;
  Lines lines(text);
  for (bool more = lines.Next(); more;) {
    ASSIGN_OR_RETURN(ScriptGame game, ReadHeader(lines.number(), lines.text()));
    std::vector<Lines> trailer;
    while ((more = lines.Next()) && !IsLaterHeader(lines.text()) &&
           trailer.size() < kMoreThanATrailer) {
      const Fields fields = Split(lines.text());
      if (!trailer.empty() || !IsMove(fields))
        trailer.push_back(lines);
      else
        RETURN_IF_ERROR(ReadMove(lines.number(), fields, game));
    }
    RETURN_IF_ERROR(ReadTrailer(std::move(trailer), game, reading));
    games.push_back(std::move(game));
  }
  return games;
}

}  // namespace tictactoe::formats
