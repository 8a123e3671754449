#include "client/formats/read/table_header.h"

#include <algorithm>

#include "client/formats/notation/moves.h"
#include "client/formats/read/native.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

constexpr int kLastLineForHeader = 1000;

// A native line can have a column's name in it too, and so can its comment.
bool IsOfAScript(const DelimitedText& record, const DelimitedText& next) {
  // A table can head its first column `#`.
  if (record.cells()[0] == "#")
    return next.CountFilled() > 0 && next.cells().size() != record.cells().size();
  return IsNativeLine(Normalize(record.text())) ||
         absl::StrContains(record.cells()[0].substr(0, record.cells()[0].size() - 1), " # ");
}

// How well a record would do as the header: by how many of its names are known, or 0 if none of
// them says where moves are. Nothing if it can't be one.
std::optional<size_t> ScoreAsHeader(const DelimitedText& record, char delimiter, Names& names) {
  const std::vector<std::string>& cells = record.cells();
  const size_t filled = record.CountFilled(), numbers = std::ranges::count_if(cells, IsInteger);
  if (2 * numbers >= filled || (filled == 1) != (delimiter == '\n')) return std::nullopt;
  size_t known = 0;
  bool places_moves = false, has_phrase = false;
  for (const std::string& cell : cells) {
    const std::string name = NameIn(cell);
    known += !names.MeaningsOf(name).empty();
    places_moves |= PlacesMoves(name, names);
    has_phrase |= std::ranges::count(name, ' ') > 1 || name.ends_with('.') || name.ends_with(':');
  }
  if (delimiter == '\n' && Plain(cells[0]).size() == 1) return std::nullopt;
  // Any sentence has spaces, so with those the header must hold nothing but names.
  if ((delimiter == ' ' || delimiter == '\n') && (known < filled || !places_moves || has_phrase))
    return std::nullopt;
  DelimitedText next = record;
  const bool is_last = !next.Next();
  if (IsOfAScript(record, is_last ? record : next)) return std::nullopt;
  if (!places_moves) {
    const bool fits = !is_last && numbers == 0 && next.cells().size() == cells.size();
    return fits && HasValues(next) ? std::optional(0) : std::nullopt;
  }
  // A sentence or a line of code can have `row` between its commas, but no moves follow it.
  bool has_values = !is_last && HasValues(next);
  for (int seen = 1; seen < 3 && !has_values && next.Next(); ++seen) has_values = HasValues(next);
  return has_values || (known > 1 && !has_phrase) ? std::optional(known) : std::nullopt;
}

}  // namespace

std::optional<Header> FindHeader(absl::string_view text, Names& names) {
  std::optional<Header> best;
  for (const char delimiter : {',', ';', '\t', '|', ' ', '\n'}) {
    bool is_below_values = false;
    for (DelimitedText record(text, delimiter);
         record.Next() && record.line() <= kLastLineForHeader;) {
      std::optional<size_t> score = ScoreAsHeader(record, delimiter, names);
      // Below moves, only a plain header makes a table of what was a script.
      if (is_below_values && score < 2U) score.reset();
      if (score && (!best || *score > best->known_names)) best = {delimiter, record.line(), *score};
      if (score || !HasValues(record)) continue;
      if (best && best->known_names > 0 && best->line < record.line()) break;
      is_below_values |= StartsAsMoves(Normalize(record.text().substr(0, 100)));
    }
  }
  return best;
}

std::string NameIn(absl::string_view cell) {
  return std::string(Trim(Normalize(cell), "*`' \n\t"));
}

bool HasValues(const DelimitedText& record) {
  return std::ranges::any_of(record.cells(), [](absl::string_view cell) {
    const std::string text = NameIn(cell.substr(0, 100));
    return IsInteger(text) || StartsAsMoves(text.substr(0, text.find_first_of(".:)")));
  });
}

bool PlacesMoves(const std::string& name, Names& names) {
  return std::ranges::any_of(std::array{Role::kRow, Role::kCol, Role::kCell, Role::kMoves},
                             [&](Role role) { return names.MayHold(name, role); });
}

}  // namespace tictactoe::formats
