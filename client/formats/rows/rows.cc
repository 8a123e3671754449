#include "client/formats/rows/rows.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace tictactoe::formats {

void Column::Set(Row row, Value value) {
  if (value.text.empty() || (!entries_.empty() && entries_.back().row == row)) return;
  texts_.append(value.text.data(), value.text.size());
  entries_.push_back({row, value.line, static_cast<uint32_t>(texts_.size())});
}

Value Column::Get(Row row) const {
  const auto entry = std::ranges::lower_bound(entries_, row, {}, &Entry::row);
  if (entry == entries_.end() || entry->row != row) return {};
  return {text(entry - entries_.begin()), entry->line};
}

absl::string_view Column::text(size_t index) const {
  const uint32_t start = index == 0 ? 0 : entries_[index - 1].end;
  return absl::string_view(texts_).substr(start, entries_[index].end - start);
}

Row Rows::Add(Kind kind, int line, Row parent) {
  rows_.push_back({kind, line, parent});
  return size() - 1;
}

Column& Rows::ColumnNamed(absl::string_view name, int line, bool beside_moves) {
  Column*& column = by_name_[{absl::AsciiStrToLower(name), beside_moves}];
  if (column == nullptr) column = &columns_.emplace_back(name, line, beside_moves);
  return *column;
}

bool Rows::HasColumn(absl::string_view name) const {
  return by_name_.contains(std::pair(absl::AsciiStrToLower(name), false));
}

Value Rows::Get(Row row, const Column& column) const {
  Value value = column.Get(row);
  while (value.text.empty() && column.beside_moves && (row = parent(row)) != kNoRow)
    value = column.Get(row);
  return value;
}

}  // namespace tictactoe::formats
