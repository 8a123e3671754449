#pragma once

// Finds a table's header, and with it the delimiter, below any titles.

#include <optional>
#include <string>

#include "client/formats/read/delimited.h"
#include "client/formats/rows/names.h"

namespace tictactoe::formats {

struct Header {
  char delimiter = ',';
  int line = 0;
  size_t known_names = 0;  // 0 if none of them says where the moves are.
};

// The line with the most known names, among those above the values.
std::optional<Header> FindHeader(absl::string_view text, Names& names);

// A header's cell without its Markdown or quotes.
std::string NameIn(absl::string_view cell);

// Whether a column of this name may hold moves, or their rows or columns.
bool PlacesMoves(const std::string& name, Names& names);

// Whether any cell is a number or a move.
bool HasValues(const DelimitedText& record);

}  // namespace tictactoe::formats
