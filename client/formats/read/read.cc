#include "client/formats/read/read.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "client/formats/read/native.h"
#include "client/formats/read/readers.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

struct Format {
  Records (*read)(absl::string_view typed, Reading& reading);
  StatedRules default_rules;  // For what neither the file nor the options state.
  bool has_names = false;     // It is read through rows of named values.
};

// LeetCode's examples may sit in the `#` comments of a program, or of a native script.
bool HasExample(absl::string_view text, bool (*has)(absl::string_view)) {
  if (!has(text)) return false;
  std::string uncommented;
  int native_lead = 0;  // Native statements less other lines.
  for (Lines lines(text); lines.Next();) {
    const absl::string_view statement = WithoutComment(lines.text());
    if (statement.empty()) continue;
    native_lead += IsNativeLine(statement) ? 1 : -1;
    absl::StrAppend(&uncommented, statement, "\n");
  }
  return uncommented.empty() || native_lead < 0 || has(uncommented);
}

// The one decision of what a file is. The formats that are hardest to mistake come first.
Format FormatOf(absl::string_view typed, const ReadOptions& options) {
  const StatedRules gomoku = {.size = {{15, 15}}, .win_length = 5};
  const StatedRules any_order = {.turns = Turns::kFree};
  const std::string text = Normalize(typed);
  if (IsSgf(text)) return {ReadSgf, gomoku};
  if (IsPsq(text)) return {ReadPsq};
  if (IsPgn(text)) return {ReadPgn, gomoku, /*has_names=*/true};
  const Format json = {ReadJson, {}, /*has_names=*/true}, table = {ReadTable, {}, true};
  const bool is_json = IsJson(text);
  const std::optional<int> header = is_json ? std::nullopt : HeaderLine(typed, text, options);
  // LeetCode's examples are found amid any text, so a name or a note could pass for one. The code
  // around an example can pass for a header in turn, with `move(self, row, col, player)`.
  if (is_json && Trim(text)[0] == '{') return json;
  if (header == 1 && text.find_first_of("([") > text.find('\n')) return table;
  if (HasExample(text, HasLeetCodeArrays)) return {ReadLeetCodeArrays, any_order};
  if (is_json) return json;
  if (HasExample(text, HasLeetCodeCalls)) return {ReadLeetCodeCalls, any_order};
  if (header) return table;
  return {ReadNative};
}

// Any format may have been copied with Markdown's lines around it, such as ```json.
void BlankFences(std::string& text) {
  for (Lines lines(text); lines.Next();) {
    const absl::string_view line = lines.text();
    if (absl::StartsWith(line, "```") &&
        std::ranges::all_of(Trim(line, "` "), absl::ascii_isalpha)) {
      std::fill_n(text.begin() + (line.data() - text.data()), line.size(), ' ');
    }
  }
}

absl::StatusOr<std::string> Decode(absl::string_view bytes) {
  RETURN_IF_ERROR(CheckIsText(bytes));
  ASSIGN_OR_RETURN(const std::string charset, SgfCharset(bytes));
  std::optional<std::string> typed = DecodeText(bytes, charset);
  if (!typed) return ErrorAt(1, "the character set ", Quote(charset), " is not known here");
  BlankFences(*typed);
  return *std::move(typed);
}

// Calls `visit(number, how many there are on the board, line)` for each row and column that the
// file gives as a number with no stated origin.
void ForEachCoordinate(Record& game, BoardSize size, auto visit) {
  if (game.origin == Record::Origin::kKnown) return;
  const auto visit_move = [&](Move& move, int line) {
    if (move.form == Move::Form::kRowAndCol) visit(move.row, size.rows, line);
    if (move.form != Move::Form::kLettered) visit(move.col, size.cols, line);
  };
  for (Step& step : game.steps) {
    if (auto* move = std::get_if<Move>(&step.action)) visit_move(*move, step.line);
  }
  if (!game.rules.opening) return;
  for (Move& cell : *game.rules.opening) visit_move(cell, game.line);
}

void CountFromZero(Record& game) {
  ForEachCoordinate(game, {},
                    [](int& number, int, int) { number = std::max(number, INT32_MIN + 1) - 1; });
  if (game.origin != Record::Origin::kKnown) game.origin = Record::Origin::kTakenAsOne;
}

// One game that goes just off the board is refused by the server, with advice. Several cast doubt
// on all the others, unless as many have a move at 0 or further off, or going off is a way to lose.
absl::Status CheckCountsFromZero(std::vector<Record>& games, Reading& reading) {
  size_t games_against = 0;
  std::vector<int> lines;
  for (Record& game : games) {
    bool speaks_against = false;
    int line_off_the_board = 0;
    ForEachCoordinate(game, SizeOf(game.rules), [&](int number, int count, int line) {
      speaks_against |= number == 0 || number > count;
      if (number == count && !game.rules.illegal_move_loses) line_off_the_board = line;
    });
    games_against += speaks_against;
    if (line_off_the_board != 0) lines.push_back(line_off_the_board);
  }
  return lines.size() > std::max<size_t>(games_against, 1) ? reading.DoubtOrigin(lines[0])
                                                           : absl::OkStatus();
}

Records ReadGames(absl::string_view typed, Reading& reading) {
  const ReadOptions& options = reading.options;
  const Format format = FormatOf(typed, options);
  ASSIGN_OR_RETURN(std::vector<Record> games, format.read(typed, reading));
  if (games.empty() && !format.has_names) return NoGameAt(1);
  if (!options.where.empty() && !format.has_names)
    return ErrorAt(1, "--where picks rows by name, and this file is no table, JSON or PGN");
  if (games.empty()) {
    reading.Warn(1, options.where.empty() ? "the file holds no move"
                                          : "no row has the values that --where gives");
    if (!options.importing) games.push_back({.line = 1});
  }
  const StatedRules under = Overlay(format.default_rules, options.rules);
  for (Record& game : games) {
    if (options.from_one) CountFromZero(game);
    game.rules = Overlay(under, game.rules);
  }
  if (!options.from_one) RETURN_IF_ERROR(CheckCountsFromZero(games, reading));
  return games;
}

}  // namespace

absl::Status CheckIsText(absl::string_view bytes) {
  if (bytes.size() > kMaxFileBytes)
    return ErrorAt(1, "the file is over the limit of ", kMaxFileBytes >> 20,
                   " MiB; split it between games");
  if (absl::StartsWith(bytes, "PK\3\4") || absl::StartsWith(bytes, "\xD0\xCF\x11\xE0"))
    return ErrorAt(1, "this is a binary workbook or archive, not text; save the moves as CSV");
  return absl::OkStatus();
}

absl::StatusOr<Contents> ReadFile(absl::string_view name, absl::string_view bytes,
                                  const ReadOptions& options) {
  const absl::StatusOr<std::string> typed = Decode(bytes);
  // A file may have U+FFFD as a character of its own.
  Reading reading(options, /*has_undecoded_bytes=*/!IsUtf8(bytes));
  Records games = typed.ok() ? ReadGames(*typed, reading) : typed.status();
  const std::string prefix = Printable(name) + ":";
  if (!games.ok())
    return absl::Status(games.status().code(), absl::StrCat(prefix, games.status().message()));
  for (std::string& warning : reading.warnings) warning.insert(0, prefix);
  return Contents{*std::move(games), std::move(reading.warnings)};
}

}  // namespace tictactoe::formats
