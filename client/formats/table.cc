#include "client/formats/readers.h"

#include <algorithm>
#include <bit>
#include <string>

#include "absl/strings/match.h"
#include "client/formats/fields.h"
#include "client/formats/move_line.h"
#include "client/formats/move_table.h"
#include "client/formats/native.h"
#include "client/formats/records.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

absl::string_view NameIn(absl::string_view cell) { return Trim(cell, "*`'"); }

// What a record would say of the columns, if it were the header.
struct Header {
  explicit Header(const Records& record) : width(record.cells().size()) {
    for (size_t i = 0; i < width; ++i) {
      const absl::string_view name = NameIn(record.cell(i));
      const auto [role, doubt] = MeaningOf(name);
      if (role == Role::kOther) continue;
      ++known;
      const bool whole =
          role == Role::kCell || role == Role::kMoves || IsAmong(name, "move columns");
      const bool plain = IsAmong(name, "row col column player");
      has_cell |= whole;
      if (role != Role::kRow && role != Role::kCol && role != Role::kPlayer) continue;
      std::optional<size_t>& place = role == Role::kRow ? row : role == Role::kCol ? col : player;
      if (plain || !place) place = i;
      plain_names += plain;
      plain_roles |= plain << static_cast<int>(role);
    }
  }

  bool Matches(HeaderMatch match, ReadOptions options) const {
    constexpr int kRowAndCol =
        1 << static_cast<int>(Role::kRow) | 1 << static_cast<int>(Role::kCol);
    if (match == HeaderMatch::kPlain) return (plain_roles & kRowAndCol) == kRowAndCol;
    if (match == HeaderMatch::kPartial) return plain_names > 0;
    return (row && col) || has_cell || (col && options.gravity);
  }
  size_t last() const { return std::max({row, col, player}).value_or(0); }

  size_t width;
  size_t known = 0;  // Names that mean anything.
  std::optional<size_t> row, col, player;
  bool has_cell = false;
  int plain_names = 0;       // Of row, col, column and player, with any that comes twice.
  unsigned plain_roles = 0;  // A bit for each of their roles.
};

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

// A comment, or the rule under a Markdown header.
bool IsDecoration(const Records& record) {
  const absl::string_view text = Trim(record.text());
  return (absl::StartsWith(text, "#") && std::ranges::none_of(record.cells(), IsInteger)) ||
         (absl::StrContains(text, '|') && Trim(text, "|-+: ").empty());
}

// A sentence or a line of code can have `row` and `col` between its commas, but no moves follow it.
bool IsProse(const Records& record, HeaderMatch match) {
  constexpr int kRecordsToLookAt = 3;
  Records next = record;
  for (int seen = 0; seen < kRecordsToLookAt && next.Next(); ++seen) {
    const auto is_value = [](absl::string_view cell) {
      return IsInteger(cell) || StartsAsMoves(cell.substr(0, cell.find_first_of(".:)")));
    };
    if (std::ranges::any_of(next.cells(), is_value)) return false;
  }
  const auto is_phrase = [](absl::string_view cell) {
    return std::ranges::count(cell, ' ') > 1 || absl::EndsWith(cell, ".") ||
           absl::EndsWith(cell, ":");
  };
  return match == HeaderMatch::kPartial || Header(record).known < 2 ||
         std::ranges::any_of(record.cells(), is_phrase);
}

// Reads the records under one header.
class Page {
 public:
  Page(const Records& record, MoveTable& table) : header_(record), table_(table) {
    for (const absl::string_view cell : record.cells())
      columns_.push_back(table.ColumnNamed(NameIn(cell), record.line()));
  }

  absl::Status CheckHeader(int line, ReadOptions options) const {
    if (!header_.Matches(HeaderMatch::kComplete, options)) {
      return ErrorAt(line, "the table's header has no column named ", header_.row ? "col" : "row",
                     header_.col ? "; for Connect Four, pass --game connect-four" : "");
    }
    if (header_.plain_names > std::popcount(header_.plain_roles))
      return ErrorAt(line, "the table's header names row, col or player twice");
    return absl::OkStatus();
  }

  absl::Status Read(const Records& record) const {
    const auto& cells = record.cells();
    // A delimiter in an unquoted note shifts the later cells: harmless only if notes come last.
    const bool notes_come_last =
        header_.last() < header_.known && header_.width > header_.last() + 1 && !header_.has_cell;
    if (!notes_come_last && cells.size() > header_.width &&
        !std::all_of(cells.begin() + header_.width, cells.end(),
                     [](auto c) { return c.empty(); })) {
      return ErrorAt(record.line(), "this row has more cells than the header's ", header_.width);
    }
    if (cells.size() <= std::max(header_.row, header_.col).value_or(0)) {
      return ErrorAt(record.line(), Quote(Trim(record.text())), " has too few cells for a move");
    }
    table_.AddRecord(record.line());
    for (size_t i = 0; i < std::min(cells.size(), header_.width); ++i)
      table_.Set(columns_[i], Trim(cells[i], "'"));
    return absl::OkStatus();
  }

 private:
  Header header_;
  MoveTable& table_;
  std::vector<size_t> columns_;
};

bool IsHeader(const Records& record, char delimiter, HeaderMatch match, ReadOptions options) {
  // This is quick, and rules out nearly every move.
  if (std::ranges::count_if(record.cells(), IsInteger) * 2 >= std::ssize(record.cells()))
    return false;
  const Header header(record);
  if (!header.Matches(match, options)) return false;
  if (match != HeaderMatch::kPlain && std::ranges::any_of(record.cells(), IsInteger)) return false;
  // Any sentence has spaces, so with those the header must hold nothing but the names.
  const size_t words = header.width - record.cells().back().empty();
  const bool stands_alone =
      match == HeaderMatch::kComplete && IsAmong(record.cell(0), "move moves cell col column");
  return (words > 1 || stands_alone) && (delimiter != ' ' || header.known == words) &&
         !IsNativeComment(record, header);
}

}  // namespace

std::optional<TableStart> FindTable(absl::string_view text, HeaderMatch match,
                                    ReadOptions options) {
  for (const char delimiter : {',', ';', '\t', '|', ' '}) {
    if (delimiter != ',' && !absl::StrContains(text, delimiter)) continue;
    for (Records record(text, delimiter); record.Next();) {
      if (IsHeader(record, delimiter, match, options) && !IsProse(record, match))
        return TableStart{text, delimiter, record.line()};
    }
  }
  return std::nullopt;
}

Games ReadTable(const TableStart& start, Reading& reading) {
  ScriptGame base{.line = start.header_line};
  MoveTable table;
  std::optional<Page> page;
  for (Records record(start.text, start.delimiter); record.Next();) {
    const int line = record.line();
    absl::Status status;
    if (line < start.header_line) {
      status = ReadTitle(line, record.text(), base.rules, reading);
    } else if (!page ||
               IsHeader(record, start.delimiter, HeaderMatch::kComplete, reading.options)) {
      const auto names_game = [](absl::string_view cell) {
        return MeaningOf(NameIn(cell)).role == Role::kGame;
      };
      if (page && std::ranges::none_of(record.cells(), names_game))
        reading.Warn(line,
                     "this header was taken to continue the game; for several games, add a column "
                     "named game");
      status = page.emplace(record, table).CheckHeader(line, reading.options);
    } else if (!IsDecoration(record)) {
      status = page->Read(record);
    }
    RETURN_IF_ERROR(status);
  }
  return table.ToGames(base, reading);
}

}  // namespace tictactoe::formats
