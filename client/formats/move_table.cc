#include "client/formats/move_table.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "client/formats/move_line.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

using RecordList = std::vector<size_t>;

// Makes games of a table whose columns have been chosen.
class GameMaker {
 public:
  GameMaker(const std::multimap<Role, const Column*>& columns, const std::vector<int>& lines,
            Reading& reading)
      : columns_(columns), lines_(lines), reading_(reading) {}

  bool Has(Role role) const { return columns_.contains(role); }

  // Each game's records, in the order in which the games first appear. A blank game is the one
  // above.
  std::vector<RecordList> Group() const {
    std::vector<RecordList> games;
    absl::flat_hash_map<std::string, size_t> indexes;
    size_t current = 0;
    for (size_t record = 0; record < lines_.size(); ++record) {
      if (!HasMove(record) && Value(Role::kWinner, record).empty()) continue;
      if (const std::string name = Value(Role::kGame, record); !name.empty() || games.empty())
        current = indexes.emplace(name, games.size()).first->second;
      if (HoldsWholeGames()) current = games.size();
      games.resize(std::max(games.size(), current + 1));
      games[current].push_back(record);
    }
    return games;
  }

  absl::Status Fill(RecordList records, ScriptGame& game) {
    RETURN_IF_ERROR(Sort(records));
    const bool result_is_final = StatesFinalResult(records);
    for (const size_t record : records) {
      RETURN_IF_ERROR(ReadRules(record, game.rules));
      if (HasMove(record)) RETURN_IF_ERROR(ReadMove(record, game));
      if (!result_is_final) RETURN_IF_ERROR(ReadWinner(record, game));
    }
    if (!result_is_final) return absl::OkStatus();
    return ReadWinner(
        Value(Role::kWinner, records.back()).empty() ? records.front() : records.back(), game);
  }

 private:
  // Empty if the record has none.
  std::string Value(Role role, size_t record) const {
    std::string value;
    for (auto [each, end] = columns_.equal_range(role); each != end; ++each) {
      const std::vector<Column::Entry>& entries = each->second->entries;
      const auto entry =
          entries.size() == lines_.size()
              ? entries.begin() + static_cast<ptrdiff_t>(record)
              : std::ranges::lower_bound(entries, record, {}, &Column::Entry::record);
      if (entry != entries.end() && entry->record == record)
        absl::StrAppend(&value, value.empty() ? "" : "\n", FoldPunctuation(entry->text));
    }
    return value;
  }

  bool HoldsWholeGames() const {
    return Has(Role::kMoves) && !Has(Role::kCol) && !Has(Role::kCell);
  }

  bool HasMove(size_t record) const {
    if (HoldsWholeGames()) return !Value(Role::kMoves, record).empty();
    return std::ranges::any_of(std::array{Role::kRow, Role::kCol, Role::kCell, Role::kPlayer},
                               [&](Role role) { return !Value(role, record).empty(); });
  }

  // By move number. A blank number is the one above, and both moves of a turn may share one.
  absl::Status Sort(RecordList& records) {
    if (!Has(Role::kNumber)) return absl::OkStatus();
    std::vector<std::pair<int, size_t>> numbered;
    for (const size_t record : records) {
      const std::string text = Value(Role::kNumber, record);
      int number = numbered.empty() ? 0 : numbered.back().first;
      if (!text.empty()) {
        ASSIGN_OR_RETURN(
            number, ParseInteger(lines_[record], "the move number", absl::StripSuffix(text, ".")));
      }
      numbered.emplace_back(number, record);
    }
    const bool was_in_order = std::ranges::is_sorted(numbered);
    const bool newest_first =
        !was_in_order &&
        std::ranges::is_sorted(numbered, std::greater(), &std::pair<int, size_t>::first);
    if (newest_first)
      std::ranges::reverse(numbered);
    else
      std::ranges::sort(numbered);
    for (size_t i = 0; i < numbered.size(); ++i) {
      const auto [number, record] = numbered[i];
      records[i] = record;
      const int64_t gap = i == 0 ? 1 : int64_t{number} - numbered[i - 1].first;
      if (!was_in_order && Value(Role::kNumber, record).empty())
        return ErrorAt(lines_[record], "the move number is missing, so the order is unclear");
      if (gap == 0 && !was_in_order && !newest_first)
        return ErrorAt(lines_[record], "move ", number,
                       " comes twice, so the order is unclear; if there are several games, add a "
                       "column named game");
      if (gap > 1)
        reading_.Warn(lines_[record], "move ", number, " follows move ", number - gap,
                      ", so some may be missing");
    }
    return absl::OkStatus();
  }

  // One that is the same on every row, or is on the first alone, can't be the winner so far.
  bool StatesFinalResult(const RecordList& records) const {
    const std::string first = Plain(Value(Role::kWinner, records.front()));
    const auto later_ones_are = [&](const std::string& text) {
      return std::all_of(records.begin() + 1, records.end(), [&](size_t record) {
        return Plain(Value(Role::kWinner, record)) == text;
      });
    };
    return later_ones_are(first) || later_ones_are("");
  }

  absl::Status ReadWinner(size_t record, ScriptGame& game) const {
    const std::string text = Value(Role::kWinner, record);
    if (text.empty()) return absl::OkStatus();
    const absl::StatusOr<Step> expected = ParseResult(lines_[record], text);
    if (expected.ok()) game.steps.push_back(*expected);
    return expected.status();
  }

  template <typename Rule>
  absl::Status SetRule(size_t record, const std::string& text, const absl::StatusOr<Rule>& value,
                       std::optional<Rule>& rule) const {
    RETURN_IF_ERROR(value.status());
    if (rule && *rule != *value)
      return ErrorAt(
          lines_[record], "the rule ", Quote(text),
          " differs from the one above; if there are several games, add a column named game");
    rule = *value;
    return absl::OkStatus();
  }

  absl::Status ReadRules(size_t record, StatedRules& rules) const {
    const int line = lines_[record];
    const std::string rows = Value(Role::kRows, record), cols = Value(Role::kCols, record),
                      length = Value(Role::kWinLength, record);
    const std::string size =
        rows.empty() && cols.empty()
            ? Value(Role::kSize, record)
            : absl::StrCat(rows, rows.empty() || cols.empty() ? "" : "x", cols);
    absl::Status status;
    if (!size.empty()) status = SetRule(record, size, ParseSize(line, size), rules.size);
    if (!length.empty())
      status.Update(SetRule(record, length, ParseLength(line, "win", length), rules.win_length));
    return status;
  }

  absl::Status ReadMove(size_t record, ScriptGame& game) const {
    const int line = lines_[record];
    if (HoldsWholeGames()) {
      const size_t first = game.steps.size();
      const absl::Status read = ReadWholeGame(line, Value(Role::kMoves, record), reading_, game);
      Move* opener =
          game.steps.size() > first ? std::get_if<Move>(&game.steps[first].action) : nullptr;
      if (opener != nullptr && opener->player == 0)
        opener->player = SideNamed(Value(Role::kPlayer, record)).value_or(0);
      return read;
    }
    if (IsAmong(Value(Role::kTakesBack, record), "true 1 yes")) {
      game.steps.push_back({TakeBack{}, line});
      return absl::OkStatus();
    }
    const std::string row = Value(Role::kRow, record), col = Value(Role::kCol, record),
                      cell = Value(Role::kCell, record), player = Value(Role::kPlayer, record);
    if (row.empty() && col.empty() && !cell.empty()) {
      ASSIGN_OR_RETURN(const int side, player.empty() ? 0 : ParsePlayer(line, player));
      return ReadMoves(line, absl::StrCat(std::array{"", "X ", "O "}[side], cell), game.steps);
    }
    const bool drops = !Has(Role::kRow) && (game.rules.gravity || reading_.options.gravity);
    ASSIGN_OR_RETURN(Move move, ParseMove(line, drops ? "0" : row, col, player));
    if (drops) move.form = Move::Form::kDrop;
    game.steps.push_back({move, line});
    return absl::OkStatus();
  }

  const std::multimap<Role, const Column*>& columns_;
  const std::vector<int>& lines_;
  Reading& reading_;
};

}  // namespace

size_t MoveTable::ColumnNamed(absl::string_view name, int line) {
  const auto [entry, is_new] = indexes_.emplace(absl::AsciiStrToLower(name), columns_.size());
  if (is_new) columns_.push_back({std::string(name), line});
  return entry->second;
}

void MoveTable::Set(size_t column, absl::string_view text) {
  std::vector<Column::Entry>& entries = columns_[column].entries;
  const size_t record = lines_.size() - 1;
  if (!text.empty() && (entries.empty() || entries.back().record != record))
    entries.push_back({record, text});
}

Games MoveTable::ToGames(const ScriptGame& base, Reading& reading) const {
  ASSIGN_OR_RETURN(const auto columns, ChooseColumns(columns_, reading));
  GameMaker maker(columns, lines_, reading);
  std::vector<RecordList> groups = maker.Group();
  std::vector<ScriptGame> games(std::max<size_t>(groups.size(), 1), base);
  if (groups.empty()) reading.Warn(base.line, "the table holds no move");
  for (size_t i = 0; i < groups.size(); ++i) {
    if (groups.size() > 1) games[i].line = lines_[groups[i].front()];
    RETURN_IF_ERROR(maker.Fill(std::move(groups[i]), games[i]));
  }
  return games;
}

}  // namespace tictactoe::formats
