#include <algorithm>
#include <string>

#include "client/formats/notation/words.h"
#include "client/formats/read/readers.h"
#include "client/formats/read/table_header.h"
#include "client/formats/rows/games.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// A comment, or the rule under a Markdown header.
bool IsDecoration(const DelimitedText& record, size_t width) {
  const absl::string_view text = Trim(record.text());
  if (absl::StrContains(text, '|') && Trim(text, "|-+: ").empty()) return true;
  return absl::StartsWith(text, "#") &&
         (record.CountFilled() == 1 || (record.cells().size() != width && !HasValues(record)));
}

// Reads the records under one header.
class Page {
 public:
  Page(const DelimitedText& header, Names& names, Rows& rows) : rows_(rows) {
    for (const std::string& cell : header.cells()) {
      const std::string name = NameIn(cell);
      columns_.push_back(&rows.ColumnNamed(name, header.line()));
      if (!PlacesMoves(name, names)) continue;
      if (std::ranges::count(columns_, columns_.back()) > 1) repeated_name_ = name;
      if (!names.MayHold(name, Role::kMoves)) cells_for_a_move_ = columns_.size();
    }
    // A delimiter in an unquoted note shifts the later cells, which is harmless if there are none.
    const auto is_note = [&](const Column* column) {
      return names.MeaningsOf(column->name).empty() || names.MayHold(column->name, Role::kNote);
    };
    const auto may_have_commas = [&](const Column* column) {
      return is_note(column) || names.MayHold(column->name, Role::kCell) ||
             names.MayHold(column->name, Role::kMoves) ||
             names.MayHold(column->name, Role::kPlayer1);
    };
    const auto first = std::ranges::find_if(columns_, may_have_commas);
    ends_in_notes_ = first != columns_.end() && std::all_of(first, columns_.end(), is_note);
  }

  size_t width() const { return columns_.size(); }
  const std::string& repeated_name() const { return repeated_name_; }

  absl::Status Read(const DelimitedText& record) const {
    const std::vector<std::string>& cells = record.cells();
    if (!ends_in_notes_ && cells.size() > width() &&
        !std::all_of(cells.begin() + width(), cells.end(), std::mem_fn(&std::string::empty))) {
      return ErrorAt(record.line(), "this row has more cells than the header's ", width());
    }
    if (cells.size() < cells_for_a_move_)
      return ErrorAt(record.line(), Quote(Trim(record.text())), " has too few cells for a move");
    const Row row = rows_.Add(Rows::Kind::kTableRow, record.line());
    for (size_t i = 0; i < std::min(cells.size(), width()); ++i) {
      absl::string_view text = cells[i];
      if (absl::StartsWith(text, "'") && NeedsApostrophe(text)) text.remove_prefix(1);
      columns_[i]->Set(row, {text, record.line()});
    }
    return absl::OkStatus();
  }

 private:
  Rows& rows_;
  std::vector<Column*> columns_;
  std::string repeated_name_;
  size_t cells_for_a_move_ = 0;
  bool ends_in_notes_ = false;
};

// As in files that have been joined, or printed on several pages.
bool RepeatsHeader(const DelimitedText& record, const Rows& rows) {
  const size_t names = std::ranges::count_if(record.cells(), [&](const std::string& cell) {
    return !cell.empty() && !IsInteger(cell) && rows.HasColumn(NameIn(cell));
  });
  return 2 * names > record.CountFilled();
}

}  // namespace

std::optional<int> HeaderLine(absl::string_view typed, absl::string_view text,
                              const ReadOptions& options) {
  Names names(options);
  std::optional<Header> header = FindHeader(typed, names);
  if (!header && text != typed) header = FindHeader(text, names);
  return header ? std::optional(header->line) : std::nullopt;
}

Records ReadTable(absl::string_view typed, Reading& reading) {
  Names names(reading.options);
  // As typed if that will do, so that a full-width comma or a curly quote in a name splits no cell.
  std::optional<Header> header = FindHeader(typed, names);
  std::string normalized;
  if (!header) {
    WarnOfUndecodedLines(typed, reading);
    typed = normalized = Normalize(typed);
    header = FindHeader(typed, names);
  }
  Record base{.line = header.value().line};
  Rows rows;
  std::optional<Page> page;
  for (DelimitedText record(typed, header->delimiter); record.Next();) {
    const int line = record.line();
    if (line < header->line) {
      RETURN_IF_ERROR(ReadTitle(line, record.text(), base.rules, reading));
    } else if (!page || RepeatsHeader(record, rows)) {
      const bool parts_games = std::ranges::any_of(record.cells(), [&](const std::string& cell) {
        return names.MayHold(NameIn(cell), Role::kGame) ||
               names.MayHold(NameIn(cell), Role::kMoves);
      });
      if (page && !parts_games) {
        reading.Warn(line, "this header was taken to continue the game; for several games, add a ",
                     "column named game");
      }
      if (!page.emplace(record, names, rows).repeated_name().empty())
        return ErrorAt(line, "the table's header has ", Quote(page->repeated_name()), " twice");
    } else if (!IsDecoration(record, page->width())) {
      RETURN_IF_ERROR(page->Read(record));
    }
  }
  return GamesOf(rows, base, names, reading);
}

}  // namespace tictactoe::formats
