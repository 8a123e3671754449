#include "client/formats/read/readers.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/formats/notation/moves.h"
#include "client/formats/notation/rules.h"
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

// A line as it was typed, and normalized.
struct Line {
  int number = 0;
  absl::string_view typed;
  std::string text;
};

// The trailer has the names in the tournament's order, whoever opened, and the winner's place among
// them. The winner moved last, since a crash, a timeout and a forbidden move all go unrecorded.
absl::Status ReadPlayers(const std::vector<Line>& names, const Line& result, Record& game,
                         Reading& reading) {
  for (int i = 0; i < 2; ++i) {
    ASSIGN_OR_RETURN(game.players[i], reading.Verbatim(names[i].number, names[i].typed));
  }
  if (const int place = SideNamed(Split(result.text)[0]).value_or(0); place != 0) {
    const int last_mover = game.steps.size() % 2 == 1 ? 1 : 2;
    if (place != last_mover) std::swap(game.players[0], game.players[1]);
    // With `illegal-loses` the last move may lose, so `replay` doesn't hold the file to this.
    if (reading.options.importing) {
      game.result = Result{WinFor(last_mover), Result::Reason::kNotStated, result.number};
      game.note = result.text;
    }
  }
  // `export` writes these for a game that has no players.
  if (game.players == std::array<std::string, 2>{"Black", "White"}) game.players = {};
  return absl::OkStatus();
}

// Up to two names, a code such as -1, and a result such as `1,Renju`, each of which may be absent.
absl::Status ReadTrailer(std::vector<Line> trailer, Record& game, Reading& reading) {
  Line result;
  if (const Fields last = Split(trailer.empty() ? result.text : trailer.back().text);
      IsInteger(last[0]) && last[1].size() > 1 && HasLetter(last[1]) && last[2].empty()) {
    ReadLeague(trailer.back().number, last[1], game.rules, reading);
    result = trailer.back();
    trailer.pop_back();
  }
  const bool has_code = !trailer.empty() && IsInteger(trailer.back().text);
  if (has_code) trailer.pop_back();
  for (const Line& line : trailer) {
    // Unless the trailer is whole, a name with a number in it is more likely a damaged move.
    const bool whole = has_code && trailer.size() == 2;
    const bool is_name =
        whole ? !IsMove(Split(line.text))
              : HasLetter(line.text) && std::ranges::none_of(Split(line.text), IsInteger);
    const bool before_moves = trailer.size() > 2 || IsMove(Split(trailer.back().text));
    if (!is_name || before_moves) {
      return ErrorAt(line.number, Quote(line.text),
                     " is neither a move (column,row,milliseconds) nor part of a closing trailer ",
                     "(two names, a code and a result)");
    }
  }
  return trailer.size() == 2 ? ReadPlayers(trailer, result, game, reading) : absl::OkStatus();
}

absl::StatusOr<Record> ReadHeader(int line, absl::string_view text) {
  text.remove_prefix(kSignature.size());
  ASSIGN_OR_RETURN(const BoardSize size, ParseSize(line, Trim(TakeUntil(text, ","))));
  // The header gives the width first.
  const BoardSize turned = {.rows = size.cols, .cols = size.rows};
  return Record{.rules = {.size = turned, .win_length = 5, .turns = Turns::kXFirst},
                .line = line,
                .origin = Record::Origin::kKnown};
}

absl::Status ReadMove(int line, const Fields& fields, Record& game) {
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

bool IsPsq(absl::string_view text) {
  text = Trim(text);
  // A table's title may start with the same word, which is Czech for the game.
  return absl::StartsWithIgnoreCase(text, kSignature) &&
         !TakeDigits(text = Trim(text.substr(kSignature.size()), " \t")).empty();
}

Records ReadPsq(absl::string_view typed, Reading& reading) {
  constexpr size_t kMoreThanATrailer = 5;
  std::vector<Record> games;
  std::vector<Line> trailer;
  for (Lines lines(typed); lines.Next() && trailer.size() < kMoreThanATrailer;) {
    Line line{lines.number(), lines.text(), std::string(Trim(Normalize(lines.text())))};
    if (line.text.empty()) continue;
    if (games.empty() || IsLaterHeader(line.text)) {
      if (!games.empty())
        RETURN_IF_ERROR(ReadTrailer(std::exchange(trailer, {}), games.back(), reading));
      ASSIGN_OR_RETURN(games.emplace_back(), ReadHeader(line.number, line.text));
    } else if (const Fields fields = Split(line.text); trailer.empty() && IsMove(fields)) {
      reading.WarnIfUndecoded(line.number, line.typed);
      RETURN_IF_ERROR(ReadMove(line.number, fields, games.back()));
    } else {
      trailer.push_back(std::move(line));
    }
  }
  RETURN_IF_ERROR(ReadTrailer(std::move(trailer), games.back(), reading));
  return games;
}

}  // namespace tictactoe::formats
