#include "service/store/sql/game_columns.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "service/base/refusal.h"
#include "service/store/sql/schema.h"

namespace tictactoe::service {
namespace {

constexpr int kSeatColumnCount = 7;

// Calls `visit(column, field)` for each rule's column. `rules` is a Rules, const or not.
void ForEachRuleColumn(auto& rules, auto visit) {
  visit("row_count", rules.rows);
  visit("col_count", rules.cols);
  visit("win_length", rules.win_length);
  visit("exact_length", rules.exact_length);
  visit("turn_order", rules.turn_order);
  visit("per_move_us", rules.clock.per_move);
  visit("total_us", rules.clock.total);
  visit("increment_us", rules.clock.increment);
  visit("start_delay_us", rules.clock.start_delay);
  visit("outage_grace_us", rules.clock.outage_grace);
  visit("gravity", rules.gravity);
  visit("renju", rules.renju);
  visit("illegal_move_loses", rules.illegal_move_loses);
  visit("opening", rules.opening);
}

// A row, a column or a length. One that is out of range reads as one that the engine refuses.
int16_t SmallIntegerAt(const SqlRow& row, int column) {
  return static_cast<int16_t>(std::clamp<int64_t>(row.Integer(column), -1, INT16_MAX));
}

// How each type of field is stored.
SqlValue ToSql(int64_t value) { return value; }
SqlValue ToSql(Duration value) { return value.count(); }
SqlValue ToSql(TurnOrder value) { return NameOf(value, kTurnOrderNames); }
// "ROW,COL ROW,COL"
std::string ToSql(absl::Span<const Cell> cells) {
  std::string text;
  for (const auto [row, col] : cells)
    absl::StrAppend(&text, text.empty() ? "" : " ", row, ",", col);
  return text;
}

void FromSql(const SqlRow& row, int column, int& value) { value = SmallIntegerAt(row, column); }
void FromSql(const SqlRow& row, int column, bool& value) { value = row.Integer(column) != 0; }
void FromSql(const SqlRow& row, int column, Duration& value) {
  value = Duration(row.Integer(column));
}
void FromSql(const SqlRow& row, int column, TurnOrder& value) {
  value = Named<TurnOrder>(row.Text(column), kTurnOrderNames).value_or(TurnOrder::kUnspecified);
}
void FromSql(const SqlRow& row, int column, std::vector<Cell>& cells) {
  for (const absl::string_view word : absl::StrSplit(row.Text(column), ' ', absl::SkipEmpty())) {
    const std::pair<absl::string_view, absl::string_view> numbers = absl::StrSplit(word, ',');
    Cell& cell = cells.emplace_back();
    if (!absl::SimpleAtoi(numbers.first, &cell.row) || !absl::SimpleAtoi(numbers.second, &cell.col))
      cell.row = -1;
  }
}

void AddTextOrNull(std::string text, ValueList& values) {
  text.empty() ? values.Add(SqlValue()) : values.Add(std::move(text));
}

}  // namespace

absl::StatusOr<Seats> ReadSeats(const SqlRow& row) {
  if (absl::Status newer = CheckFormat(row.Text(1), row.Integer(0)); !newer.ok()) return newer;
  Seats seats{.watch_token_hash = std::string(row.Text(6))};
  if (!row.IsNull(2)) seats.token_hashes = {std::string(row.Text(2)), std::string(row.Text(3))};
  if (!row.IsNull(4)) seats.names = {DecodeText(row.Text(4)), DecodeText(row.Text(5))};
  return seats;
}

const std::string& RecordColumns() {
  static const std::string columns = [] {
    std::string names = absl::StrCat(kSeatColumns, ", create_time_us");
    const Rules any;
    ForEachRuleColumn(any,
                      [&](const char* name, const auto&) { absl::StrAppend(&names, ", ", name); });
    return names;
  }();
  return columns;
}

int RecordColumnCount() {
  static const int count = 1 + static_cast<int>(std::ranges::count(RecordColumns(), ','));
  return count;
}

void AddRecord(const GameRecord& record, ValueList& values) {
  values.Add(FormatFor(record));
  values.Add(record.id);
  const Seats& seats = record.seats;
  for (const int i : {0, 1})
    AddTextOrNull(seats.token_hashes.empty() ? "" : seats.token_hashes[i], values);
  for (const int i : {0, 1})
    AddTextOrNull(seats.names.empty() ? "" : EncodeText(seats.names[i]), values);
  AddTextOrNull(seats.watch_token_hash, values);
  values.Add(SqlTime(record.create_time));
  ForEachRuleColumn(record.rules,
                    [&](const char*, const auto& field) { values.Add(ToSql(field)); });
}

absl::StatusOr<GameRecord> ReadRecord(const SqlRow& row) {
  absl::StatusOr<Seats> seats = ReadSeats(row);
  if (!seats.ok()) return seats.status();
  int column = kSeatColumnCount;
  const std::optional<Time> create_time = TimeAt(row, column++);
  Rules rules;
  ForEachRuleColumn(rules, [&](const char*, auto& field) { FromSql(row, column++, field); });
  const absl::StatusOr<Rules> resolved = Resolve(rules);
  if (!resolved.ok() || *resolved != rules || !create_time)
    return absl::DataLossError("its row is malformed");
  return GameRecord{DecodeText(row.Text(1)), std::move(rules), {}, *std::move(seats), *create_time};
}

void AddResult(const GameStatus& result, Time end_time, ValueList& values) {
  values.Add(NameOf(result.end_reason, kEndReasonNames));
  values.Add(SqlTime(end_time));
  for (const int number : {static_cast<int>(result.winner), result.move_count, result.taken_back})
    values.Add(ToSql(number));
  const std::optional<Line>& line = result.winning_line;
  AddTextOrNull(line ? ToSql({line->first, line->last}) : "", values);
  AddTextOrNull(result.last_cell ? ToSql(absl::MakeSpan(&*result.last_cell, 1)) : "", values);
  for (const int i : {0, 1})
    values.Add(result.time_left ? ToSql((*result.time_left)[i]) : SqlValue());
  values.Add(EncodeText(result.note));
}

absl::Status ReadResult(const SqlRow& row, int first, GameRow& game) {
  if (row.IsNull(first)) return absl::OkStatus();
  const std::optional<EndReason> reason = Named<EndReason>(row.Text(first), kEndReasonNames);
  const std::optional<Time> end_time = TimeAt(row, first + 1);
  const int winner = SmallIntegerAt(row, first + 2);
  if (!reason || !end_time || winner < 0 || winner > 2)
    return absl::DataLossError("its result is malformed");
  GameStatus result{.winner = static_cast<Player>(winner),
                    .end_reason = *reason,
                    .move_count = static_cast<int>(row.Integer(first + 3)),
                    .taken_back = SmallIntegerAt(row, first + 4),
                    .note = DecodeText(row.Text(first + 9))};
  std::vector<Cell> line, last;
  FromSql(row, first + 5, line);
  FromSql(row, first + 6, last);
  if (!line.empty()) result.winning_line = {line.front(), line.back()};
  if (!last.empty()) result.last_cell = last.front();
  if (!row.IsNull(first + 7))
    result.time_left = {Duration(row.Integer(first + 7)), Duration(row.Integer(first + 8))};
  game.result = std::make_shared<GameStatus>(std::move(result));
  game.end_time = *end_time;
  return absl::OkStatus();
}

int LengthAt(const SqlRow& row, int column) {
  return static_cast<int>(std::clamp<int64_t>(row.Integer(column), 0, INT32_MAX - 1));
}

std::optional<PlayedMove> ReadMove(const SqlRow& row) {
  const bool takes_back = row.Text(1) == kTakeBackKind;
  const int64_t player = row.Integer(2);
  const std::optional<Time> time = TimeAt(row, 5);
  if ((!takes_back && row.Text(1) != kMoveKind) || (player != 1 && player != 2) || !time)
    return std::nullopt;
  return PlayedMove{*time, static_cast<Player>(player), SmallIntegerAt(row, 3),
                    SmallIntegerAt(row, 4), takes_back};
}

std::optional<Ending> ReadEnding(const SqlRow& row) {
  const std::optional<EndReason> reason = Named<EndReason>(row.Text(1), kEndReasonNames);
  const int64_t loser = row.Integer(2);
  const std::optional<Time> time = TimeAt(row, 5);
  if (!reason || reason == EndReason::kLine || reason == EndReason::kBoardFull || !time)
    return std::nullopt;
  const bool has_loser = reason != EndReason::kAgreedDraw && reason != EndReason::kAborted;
  if (has_loser ? loser != 1 && loser != 2 : loser != 0) return std::nullopt;
  return Ending{*time, *reason, static_cast<Player>(loser)};
}

absl::Status CheckFormat(absl::string_view id, int64_t format) {
  if (format <= kLatestFormat) return absl::OkStatus();
  return Refusal(reason::kStoreUnavailable, "game ", id, " is stored in format ", format,
                 ", and this server knows only up to ", kLatestFormat, ": use a newer server");
}

std::optional<Time> TimeAt(const SqlRow& row, int column) {
  constexpr int64_t kYear9000 = 221'845'392'000'000'000;
  const int64_t microseconds = row.Integer(column);
  if (row.IsNull(column) || microseconds < 0 || microseconds > kYear9000) return std::nullopt;
  return Time(Duration(microseconds));
}

}  // namespace tictactoe::service
