#include "client/formats/readers.h"

#include <algorithm>
#include <string>

#include "absl/strings/match.h"
#include "client/formats/fields.h"
#include "client/formats/native.h"
#include "client/formats/records.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

// Where a record names the columns, if it does.
struct Header {
  std::optional<size_t> row, col, player;
  size_t named = 0;  // Counts a name that comes twice, twice.
  size_t width = 0;

  bool complete() const { return row && col; }
  size_t last() const { return std::max({row, col, player}).value_or(0); }
};

Header ReadHeader(const Records& record) {
  Header header{.width = record.cells().size()};
  for (size_t i = 0; i < header.width; ++i) {
    const absl::string_view name = Trim(record.cell(i), "*`'");
    const auto is = [&](absl::string_view known) { return absl::EqualsIgnoreCase(name, known); };
    if (is("row")) header.row = i;
    if (is("col") || is("column")) header.col = i;
    if (is("player")) header.player = i;
    header.named += header.row == i || header.col == i || header.player == i;
  }
  return header;
}

// A native comment can name the columns too, and a table can head its first column `#`.
bool IsNativeComment(const Records& record, const Header& header) {
  if (!IsNativeLine(record.text())) {
    // A mistyped statement can have a comment as well. `Move #` is a column.
    const auto& cells = record.cells();
    return std::any_of(cells.begin(), cells.begin() + header.last(), [](absl::string_view cell) {
      return absl::StrContains(cell, " #") && !absl::EndsWith(cell, "#");
    });
  }
  if (record.cell(0) != "#") return true;
  Records next = record;
  return next.Next() && next.cells().size() != record.cells().size();
}

// A comment, a Markdown fence, or the rule under a Markdown header.
bool IsDecoration(const Records& record) {
  const absl::string_view text = Trim(record.text());
  return absl::StartsWith(text, "```") ||
         (absl::StartsWith(text, "#") && std::ranges::none_of(record.cells(), IsInteger)) ||
         (absl::StrContains(text, '|') && Trim(text, "|-+: ").empty());
}

absl::Status CheckHeader(int line, const Header& header) {
  if (!header.complete()) {
    return ErrorAt(line, "the table's header has no column named ", header.row ? "col" : "row");
  }
  if (header.named > (header.player ? 3U : 2U)) {
    return ErrorAt(line, "the table's header names row, col or player twice");
  }
  return absl::OkStatus();
}

absl::Status ReadRecord(const Records& record, const Header& header, ScriptGame& game) {
  const auto& cells = record.cells();
  // A delimiter in an unquoted note shifts the later cells: harmless only if notes come last.
  const bool notes_come_last = header.last() + 1 == header.named && header.width > header.named;
  if (!notes_come_last && cells.size() > header.width &&
      !std::all_of(cells.begin() + header.width, cells.end(), [](auto c) { return c.empty(); })) {
    return ErrorAt(record.line(), "this row has more cells than the header's ", header.width);
  }
  if (cells.size() <= std::max(*header.row, *header.col)) {
    return ErrorAt(record.line(), Quote(Trim(record.text())), " has too few cells for a move");
  }
  const auto value = [&](std::optional<size_t> index) {
    return index ? FoldPunctuation(Trim(record.cell(*index), "'")) : "";
  };
  const std::string row = value(header.row), col = value(header.col), player = value(header.player);
  if (row.empty() && col.empty() && player.empty()) return absl::OkStatus();
  const absl::StatusOr<Move> move = ParseMove(record.line(), row, col, player);
  if (move.ok()) game.steps.push_back({*move, record.line()});
  return move.status();
}

// Lines such as `Q1` and `Undo` are native statements too, but above a table they are titles.
bool IsUnmistakable(const Step& step) {
  if (const auto* move = std::get_if<Move>(&step.action))
    return move->form == Move::Form::kRowAndCol;
  return !std::holds_alternative<TakeBack>(step.action) &&
         !std::holds_alternative<End>(step.action);
}

// Titles are skipped, but not one that is plainly a rule or a move: that would change the game.
absl::Status ReadTitle(const Records& record, ScriptGame& game) {
  std::vector<ScriptGame> games = {game};
  if (!ReadNativeLine(record.line(), FoldPunctuation(Trim(record.text())), games).ok()) {
    return absl::OkStatus();
  }
  if (std::ranges::any_of(games.front().steps, IsUnmistakable)) {
    return ErrorAt(record.line(), Quote(Trim(record.text())), " comes above the table's header");
  }
  // The others, such as `Renju` and `Opening B2`, could be titles too.
  const StatedRules& stated = games.front().rules;
  game.rules = {stated.size, stated.win_length, stated.exact_length, stated.turns};
  return absl::OkStatus();
}

}  // namespace

std::optional<TableStart> FindTable(absl::string_view text, HeaderMatch match) {
  for (const char delimiter : {',', ';', '\t', '|', ' '}) {
    if (!absl::StrContains(text, delimiter)) continue;
    for (Records record(text, delimiter); record.Next();) {
      const Header header = ReadHeader(record);
      const bool partial = match == HeaderMatch::kPartial && header.named > 0 &&
                           std::ranges::none_of(record.cells(), IsInteger);
      if (!header.complete() && !partial) continue;
      // Any sentence has spaces, so with those the header must hold nothing but the names.
      const size_t words = header.width - record.cells().back().empty();
      if (words == 1 || (delimiter == ' ' && header.named < words)) continue;
      if (!IsNativeComment(record, header)) return TableStart{text, delimiter, record.line()};
    }
  }
  return std::nullopt;
}

absl::StatusOr<std::vector<ScriptGame>> ReadTable(const TableStart& start) {
  std::vector<ScriptGame> games = {{.line = start.header_line}};
  Header header;
  for (Records record(start.text, start.delimiter); record.Next();) {
    absl::Status status;
    if (record.line() < start.header_line) {
      status = ReadTitle(record, games.front());
    } else if (const Header named = ReadHeader(record);
               record.line() == start.header_line ||
               (named.complete() && !IsNativeComment(record, named))) {
      header = named;  // Printed pages repeat it.
      status = CheckHeader(record.line(), header);
    } else if (!IsDecoration(record)) {
      status = ReadRecord(record, header, games.front());
    }
    if (!status.ok()) return status;
  }
  return games;
}

}  // namespace tictactoe::formats
