#include "service/store/sql/columns.h"

#include <unicode/unistr.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace tictactoe::service {
namespace {

// The lists of columns. Each calls `visit(columns, field)` for each field, and a field whose type
// has two values has two columns. Their argument is const or not, as it is to be written or read.

template <typename Reference, typename Stored>
concept Of = std::same_as<std::remove_const_t<Reference>, Stored>;

void ForEachField(Of<Seats> auto& seats, auto&& visit) {
  visit("seat_hash_1, seat_hash_2", seats.token_hashes);
  visit("player_1, player_2", seats.names);
  visit("watch_hash", seats.watch_token_hash);
}

void ForEachField(Of<GameRecord> auto& record, auto&& visit) {
  auto& rules = record.rules;
  visit("game_id", record.id);
  ForEachField(record.seats, visit);
  visit("create_time_us", record.create_time);
  visit("outages_before", record.outages_before);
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
  visit("untimed_first_move", rules.clock.untimed_first_move);
  visit("gravity", rules.gravity);
  visit("renju", rules.renju);
  visit("illegal_move_loses", rules.illegal_move_loses);
  visit("opening", rules.opening);
  visit("bot_level_1, bot_seed_1, bot_level_2, bot_seed_2", rules.bots);
}

void ForEachField(Of<IndexedState> auto& indexed, auto&& visit) {
  visit("state", indexed.state);
  visit("deadline_bound_us", indexed.deadline);
  visit("activity_bound_us", indexed.last_activity);
}

// The note and the illegal move are here since more columns would enlarge every entry.
void ForEachField(Of<GameResult> auto& result, auto&& visit) {
  visit("end_reason", result.status.end_reason);
  visit("end_time_us", result.status.end_time);
  visit("winner", result.status.winner);
  visit("move_count", result.status.move_count);
  visit("taken_back", result.status.taken_back);
  visit("winning_line", result.status.winning_line);
  visit("last_cell", result.status.last_cell);
  visit("time_left_1_us, time_left_2_us", result.status.time_left);
  visit("note", result.status.note);
  visit("illegal_row, illegal_col", result.illegal_move);
}

void ForEachField(Of<Offers> auto& offers, auto&& visit) { visit("offers", offers); }

void ForEachField(Of<Entry> auto& entry, auto&& visit) {
  visit("kind, player, row_index, col_index, time_us", entry);
}

void ForEachField(Of<OptionalTiming> auto& timing, auto&& visit) {
  visit("charge_us, next_turn_start_us, outages_before, start_delay_left_us", timing);
}

void ForEachField(Of<Outage> auto& outage, auto&& visit) {
  visit("number", outage.number);
  visit("start_us", outage.start);
  visit("end_us", outage.end);
}

// In the order of the engine's enums.
using Names = absl::Span<const absl::string_view>;
constexpr absl::string_view kStates[] = {"in_progress", "won", "drawn", "aborted"};
constexpr absl::string_view kTurnOrders[] = {"unspecified", "alternate", "player_one_first",
                                             "player_two_first", "free"};
constexpr absl::string_view kEndReasons[] = {
    "",        "line",    "board_full",  "resignation", "timeout", "agreed_draw",
    "forfeit", "aborted", "illegal_move"};
constexpr absl::string_view kMoveKinds[] = {"move", "take_back"};
constexpr absl::string_view kBotLevels[] = {"easy", "medium", "best", "random"};
constexpr absl::string_view kOfferKinds[] = {"draw", "take_back"};
constexpr absl::string_view kOfferStates[] = {"unanswered", "declined", "accepted"};

constexpr absl::string_view kNul("\0", 1);
constexpr int64_t kYear9000 = 221'845'392'000'000'000;

// As in "4,1,take_back,accepted 7,2,draw,unanswered".
std::string TextOf(const Offers& offers) {
  std::string text;
  for (const auto& [offer, state] : offers.all()) {
    absl::StrAppend(&text, text.empty() ? "" : " ", offer.move_count, ",",
                    static_cast<int>(offer.player), ",", kOfferKinds[static_cast<int>(offer.kind)],
                    ",", kOfferStates[static_cast<int>(state)]);
  }
  return text;
}

// How each type of field is written.
struct FieldWriter {
  void Write(int64_t number) { values.Add(number); }
  void Write(Player player) { Write(static_cast<int>(player)); }
  void Write(Duration duration) { Write(duration.count()); }
  void Write(Time time) { Write(time.time_since_epoch()); }
  void Write(GameState state) { values.Add(NameOf(state)); }
  void Write(TurnOrder order) { values.Add(kTurnOrders[static_cast<int>(order)]); }
  void Write(EndReason reason) { values.Add(kEndReasons[static_cast<int>(reason)]); }
  void Write(BotLevel level) { values.Add(kBotLevels[static_cast<int>(level)]); }
  void Write(const Offers& offers) { values.Add(TextOf(offers)); }
  void Write(const std::string& text) { values.Add(EncodeText(text)); }
  void Write(Cell cell) { Write(std::vector{cell}); }
  void Write(Line line) { Write(std::vector{line.first, line.last}); }
  void Write(const std::vector<Cell>& cells) {
    std::string text;
    for (const auto [row, col] : cells)
      absl::StrAppend(&text, text.empty() ? "" : " ", row, ",", col);
    values.Add(std::move(text));
  }
  template <typename Value>
  void Write(const std::optional<Value>& value) {
    WriteOrNull(value.has_value(), value.value_or(Value()));
  }
  void Write(const std::vector<std::string>& pair) {
    for (const int i : {0, 1}) WriteOrNull(!pair.empty(), pair.empty() ? "" : pair[i]);
  }
  void Write(const std::optional<std::array<Duration, 2>>& pair) {
    for (const int i : {0, 1}) WriteOrNull(pair.has_value(), pair ? (*pair)[i] : Duration());
  }
  void Write(const std::optional<Move>& move) {
    WriteOrNull(move && !move->drop, move ? move->cell.row : 0);
    WriteOrNull(move.has_value(), move ? move->cell.col : 0);
  }
  void Write(const std::vector<Bot>& bots) {
    for (const Player player : {Player::kOne, Player::kTwo}) {
      const auto found = std::ranges::find(bots, player, &Bot::player);
      const Bot bot = found == bots.end() ? Bot() : *found;
      WriteOrNull(found != bots.end(), bot.level);
      Write(bot.seed);
    }
  }
  void Write(const Entry& entry) {
    values.Add(entry.ends_game() ? kEndReasons[static_cast<int>(entry.end_reason)]
                                 : kMoveKinds[static_cast<int>(entry.kind)]);
    Write(entry.player);
    for (const int index : {entry.row, entry.col}) WriteOrNull(!entry.ends_game(), index);
    Write(entry.time);
  }
  void Write(const OptionalTiming& timing) {
    const auto [charge, next_turn_start, start_delay_left] = timing.value_or(Timing());
    WriteOrNull(timing.has_value(), charge);
    WriteOrNull(timing.has_value(), next_turn_start.time);
    WriteOrNull(timing.has_value(), next_turn_start.outages_before);
    WriteOrNull(timing.has_value(), start_delay_left);
  }
  void WriteOrNull(bool present, const auto& value) {
    if (present) return Write(value);
    values.Add(SqlValue());
  }

  ValueList& values;
};

// How each type of field is read.
struct FieldReader {
  void Read(int& number) { number = ReadWithin(INT32_MIN, INT32_MAX); }
  void Read(int64_t& number) { number = columns.ReadInteger(); }
  void Read(bool& flag) { flag = columns.ReadInteger() != 0; }
  void Read(Player& player) { player = static_cast<Player>(ReadWithin(0, 2)); }
  void Read(Duration& duration) { duration = Duration(columns.ReadInteger()); }
  void Read(Time& time) { time = Time(Duration(ReadWithin(0, kYear9000))); }
  void Read(GameState& state) { state = Named<GameState>(columns.ReadText(), kStates); }
  void Read(TurnOrder& order) { order = Named<TurnOrder>(columns.ReadText(), kTurnOrders); }
  void Read(EndReason& reason) { reason = Named<EndReason>(columns.ReadText(), kEndReasons); }
  void Read(std::string& text) { text = DecodeText(columns.ReadText()); }
  void Read(Cell& cell) { cell = ReadCells(1)[0]; }
  void Read(Line& line) {
    const std::vector<Cell> ends = ReadCells(2);
    line = {ends[0], ends[1]};
  }
  void Read(std::vector<Cell>& cells) {
    for (const absl::string_view word :
         absl::StrSplit(columns.ReadText(), ' ', absl::SkipEmpty())) {
      const std::pair<absl::string_view, absl::string_view> numbers = absl::StrSplit(word, ',');
      Cell& cell = cells.emplace_back();
      valid &=
          absl::SimpleAtoi(numbers.first, &cell.row) && absl::SimpleAtoi(numbers.second, &cell.col);
    }
  }
  template <typename Value>
  void Read(std::optional<Value>& value) {
    if (!SkipIfNull(1)) Read(value.emplace());
  }
  void Read(std::vector<std::string>& pair) {
    if (SkipIfNull(2)) return;
    Read(pair.emplace_back());
    valid &= !columns.NextIsNull();
    Read(pair.emplace_back());
  }
  void Read(std::optional<std::array<Duration, 2>>& pair) {
    if (SkipIfNull(2)) return;
    for (Duration& duration : pair.emplace()) Read(duration);
  }
  void Read(std::optional<Move>& move) {
    std::optional<int> row, col;
    Read(row);
    Read(col);
    if (col) move = Move{.cell = {row.value_or(0), *col}, .drop = !row};
  }
  void Read(std::vector<Bot>& bots) {
    for (const Player player : {Player::kOne, Player::kTwo}) {
      if (SkipIfNull(2)) continue;
      bots.push_back({player, Named<BotLevel>(columns.ReadText(), kBotLevels)});
      Read(bots.back().seed);
    }
  }
  void Read(Offers& offers) {
    const absl::string_view text = columns.ReadText();
    std::vector<MadeOffer> made;
    for (const absl::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
      std::vector<absl::string_view> parts = absl::StrSplit(word, ',');
      parts.resize(4);
      auto& [offer, state] = made.emplace_back();
      valid &= absl::SimpleAtoi(parts[0], &offer.move_count) && offer.move_count >= 0;
      offer.player = parts[1] == "1" ? Player::kOne : Player::kTwo;
      offer.kind = Named<OfferKind>(parts[2], kOfferKinds);
      state = Named<OfferState>(parts[3], kOfferStates);
    }
    offers = Offers(std::move(made));
    // A commit compares this text, so with any other spelling it could never hold.
    valid &= TextOf(offers) == text;
  }
  void Read(Entry& entry) {
    const absl::string_view kind = columns.ReadText();
    if (std::ranges::count(kMoveKinds, kind) > 0) {
      entry.kind = Named<Entry::Kind>(kind, kMoveKinds);
    } else {
      entry.kind = Entry::Kind::kEnding;
      entry.end_reason = Named<EndReason>(kind, kEndReasons);
      valid &= entry.end_reason >= EndReason::kResignation;
    }
    Read(entry.player);
    const bool needs_player =
        entry.end_reason != EndReason::kAgreedDraw && entry.end_reason != EndReason::kAborted;
    valid &= needs_player == (entry.player != Player::kNobody);
    if (!entry.ends_game() || !SkipIfNull(2)) {
      entry.row = static_cast<int16_t>(ReadWithin(0, kMaxSide));
      entry.col = static_cast<int16_t>(ReadWithin(0, kMaxSide));
    }
    Read(entry.time);
  }
  void Read(OptionalTiming& timing) {
    if (SkipIfNull(4)) return;
    timing.emplace().charge = Duration(ReadWithin(0, kYear9000));
    Read(timing->next_turn_start.time);
    Read(timing->next_turn_start.outages_before);
    timing->start_delay_left = Duration(ReadWithin(0, kYear9000));
  }

  int64_t ReadWithin(int64_t lowest, int64_t highest) {
    valid &= !columns.NextIsNull();
    const int64_t number = columns.ReadInteger();
    valid &= number >= lowest && number <= highest;
    return std::clamp(number, lowest, highest);
  }
  std::vector<Cell> ReadCells(size_t count) {
    std::vector<Cell> cells;
    Read(cells);
    valid &= cells.size() == count;
    cells.resize(count);
    return cells;
  }
  // Passes over so many columns, and returns true, if the first is null.
  bool SkipIfNull(int count) {
    if (!columns.NextIsNull()) return false;
    for (int i = 0; i < count; ++i) columns.ReadInteger();
    return true;
  }
  template <typename Enum>
  Enum Named(absl::string_view name, Names names) {
    const auto found = std::ranges::find(names, name);
    valid &= found != names.end() && !name.empty();
    return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
  }

  ColumnReader& columns;
  bool& valid;  // Cleared by any value that no server would have written.
};

}  // namespace

template <typename Stored>
const std::string& ColumnsOf() {
  static const std::string list = [] {
    std::string names;
    const Stored any{};
    ForEachField(any, [&](const char* columns, const auto&) {
      absl::StrAppend(&names, names.empty() ? "" : ", ", columns);
    });
    return names;
  }();
  return list;
}

template <typename Stored>
void AddValues(const Stored& stored, ValueList& values) {
  ForEachField(stored, [&](const char*, const auto& field) { FieldWriter{values}.Write(field); });
}

template <typename Stored>
std::optional<Stored> ColumnReader::Read() {
  Stored stored{};
  bool valid = true;
  ForEachField(stored, [&](const char*, auto& field) { FieldReader{*this, valid}.Read(field); });
  return valid ? std::optional(std::move(stored)) : std::nullopt;
}

#define INSTANTIATE_FOR(Stored)                       \
  template const std::string& ColumnsOf<Stored>();    \
  template void AddValues(const Stored&, ValueList&); \
  template std::optional<Stored> ColumnReader::Read<Stored>()
INSTANTIATE_FOR(Seats);
INSTANTIATE_FOR(GameRecord);
INSTANTIATE_FOR(IndexedState);
INSTANTIATE_FOR(GameResult);
INSTANTIATE_FOR(Offers);
INSTANTIATE_FOR(Entry);
INSTANTIATE_FOR(OptionalTiming);
INSTANTIATE_FOR(Outage);

absl::string_view NameOf(GameState state) { return kStates[static_cast<int>(state)]; }

std::string EncodeText(absl::string_view text) {
  return absl::StrReplaceAll(text, {{kNul, "\0010"}, {"\001", "\0011"}});
}

std::string DecodeText(absl::string_view stored) {
  std::string text;
  icu::UnicodeString::fromUTF8({stored.data(), static_cast<int32_t>(stored.size())})
      .toUTF8String(text);
  return absl::StrReplaceAll(text, {{"\0010", kNul}, {"\0011", "\001"}});
}

}  // namespace tictactoe::service
