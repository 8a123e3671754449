#include "service/store/sql/read_batch.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "service/base/status_macros.h"
#include "service/store/sql/columns.h"

namespace tictactoe::service {
namespace {

// A batch divides kMaxBatchCost entries among its logs, but each gets at least this many.
constexpr int kShortLog = 256;

std::vector<LogEnd> FromTheStart(const std::vector<GameKey>& keys) {
  std::vector<LogEnd> logs;
  for (const GameKey key : keys) logs.push_back({key, 0});
  return logs;
}

}  // namespace

// Puts one game together from its row, its labels and a slice of its entries, in that order.
class ReadBatch::GameReader {
 public:
  // Of the row called `game`. `length` gives its log's length, or null if that isn't wanted.
  static std::string LogColumns(absl::string_view length = kLogLengthSql) {
    return absl::StrCat(length, ", ", ColumnsOf<Offers>(), ", ", ColumnsOf<IndexedState>(), ", ",
                        ColumnsOf<GameResult>());
  }
  static std::string AllColumns(absl::string_view length = kLogLengthSql) {
    return absl::StrCat("game.game_key, feed_position, game_id, ", ColumnsOf<GameRecord>(), ", ",
                        LogColumns(length));
  }
  static std::string EntryColumns() {
    return absl::StrCat("number, ", ColumnsOf<Entry>(), ", ", ColumnsOf<OptionalTiming>());
  }

  // Takes AllColumns. The slice is what follows the opening, as far as entry number `most`.
  void ReadRow(ColumnReader columns, int most) {
    game_.key = columns.ReadInteger();
    game_.sequence = columns.ReadInteger();
    id_ = std::string(columns.ReadText());
    record_ = columns.Read<GameRecord>();
    if (!record_ || Resolve(record_->rules).value_or(Rules()) != record_->rules)
      status_ = absl::DataLossError("its row is malformed");
    ReadLog(columns, record_ ? record_->rules.opening_length() : 0, most);
    if (too_short_) status_.Update(absl::DataLossError("its opening is missing"));
  }

  // Takes LogColumns. The slice is the entries after the first `after`, as far as number `most`.
  void ReadLog(ColumnReader columns, int after, int most) {
    found_ = true;
    int length = INT32_MAX;
    const bool has_length = !columns.NextIsNull();
    if (const absl::string_view text = columns.ReadText();
        has_length && (!absl::SimpleAtoi(text, &length) || length < 0)) {
      status_.Update(absl::DataLossError("its last entry's number is malformed"));
    }
    too_short_ = status_.ok() && length < after;
    after_ = after;
    length_ = length;
    ReadUpTo(most);

    std::optional<Offers> offers = columns.Read<Offers>();
    if (!offers) return status_.Update(absl::DataLossError("its offers are malformed"));
    game_.log.offers = *std::move(offers);
    const std::optional<IndexedState> indexed = columns.Read<IndexedState>();
    const bool has_result = !columns.NextIsNull();
    std::optional<GameResult> result = columns.Read<GameResult>();
    if (!indexed || (has_result && (!result || result->status.state() != indexed->state)))
      return status_.Update(absl::DataLossError("its result is malformed"));
    game_.log.state = indexed->state;
    if (!has_result) return;
    if (result->illegal_move) result->illegal_move->player = Opponent(result->status.winner);
    game_.log.result = std::make_shared<GameResult>(*std::move(result));
  }

  // Sets how far the slice is to go, before any entry is added.
  void ReadUpTo(int most) {
    last_ = std::max(after_, std::min(length_, most));
    game_.log.more = last_ < length_;
  }

  // Takes a label's name and value, which may be null.
  void AddLabel(ColumnReader columns) {
    if (!record_ || columns.NextIsNull()) return;
    std::string name = DecodeText(columns.ReadText());
    record_->labels.emplace_back(std::move(name), DecodeText(columns.ReadText()));
  }

  // Takes EntryColumns. A malformed entry is skipped, and so are all that follow it.
  void AddEntry(ColumnReader columns) {
    if (columns.ReadInteger() != next_number() || next_number() > last_) return;
    const std::optional<Entry> entry = columns.Read<Entry>();
    const std::optional<OptionalTiming> timing = columns.Read<OptionalTiming>();
    if (!entry || !timing) return;
    // Once an entry has a timing, all later ones have.
    if (!timing->has_value() && !game_.log.timings.empty()) return;
    game_.log.entries.push_back(*entry);
    if (timing->has_value()) game_.log.timings.push_back(**timing);
  }

  bool found() const { return found_ && (!too_short_ || !status_.ok()); }
  const std::string& id() const { return id_; }
  // Where the slice starts, and how many entries the log has from there on.
  LogEnd start() const { return {game_.key, after_}; }
  int unread() const { return status_.ok() ? length_ - after_ : 0; }

  absl::StatusOr<StoredGame> Take() {
    RETURN_IF_ERROR(status_);
    if (next_number() <= last_)
      return absl::DataLossError(absl::StrCat("entry ", next_number(), " is missing or malformed"));
    if (record_) {
      std::ranges::sort(record_->labels);
      game_.record = std::make_shared<GameRecord>(*std::move(record_));
    }
    return std::move(game_);
  }

 private:
  int64_t next_number() const { return after_ + std::ssize(game_.log.entries) + 1; }

  absl::Status status_;
  std::string id_;
  std::optional<GameRecord> record_;
  StoredGame game_;
  bool found_ = false;
  bool too_short_ = false;  // The log doesn't reach the start of the slice.
  int after_ = 0;           // How many entries come before the slice.
  int length_ = 0;          // Of the whole log.
  int last_ = 0;            // The number of the slice's last entry.
};

void ReadBatch::Load(const std::string& id, Result<std::optional<StoredGame>> game) {
  GameReader& reader = New<GameReader>();
  loads_.emplace_back(id, &reader);
  needs_confirming_ = true;  // Even if the game is gone, since that rests on a delete.
  after_last_row_.push_back([&reader, &game] {
    if (reader.found()) game = reader.Take();
  });
}

void ReadBatch::ReadAfter(LogEnd known, Result<std::optional<LogSlice>> slice) {
  GameReader& reader = New<GameReader>();
  known_logs_.push_back(known);
  known_logs_readers_.push_back(&reader);
  after_last_row_.push_back([&reader, &slice] {
    if (!reader.found()) return;
    absl::StatusOr<StoredGame> game = reader.Take();
    slice = game.ok() ? absl::StatusOr<LogSlice>(std::move(game->log)) : game.status();
  });
}

void ReadBatch::SendReadsOfLogs() {
  const int logs = static_cast<int>(loads_.size() + known_logs_.size());
  const int slice_size = std::max(kShortLog, kMaxBatchCost / std::max(logs, 1));
  static const std::string select_game =
      absl::StrCat("SELECT name, value, ", GameReader::AllColumns(),
                   " FROM tictactoe_games AS game LEFT JOIN tictactoe_labels AS label"
                   " ON label.game_key = game.game_key WHERE game_id = $1");
  static const std::string select_entries = absl::StrCat(
      "SELECT ", GameReader::EntryColumns(), " FROM tictactoe_entries WHERE number <= $2 AND",
      " game_key = (SELECT game_key FROM tictactoe_games WHERE game_id = $1) ORDER BY number");
  for (const auto& [id, reader] : loads_) {
    // The game's row comes once for each of its labels.
    database_.Query(select_game, {id}, [reader = reader, slice_size](const SqlRow& row) {
      if (!reader->found()) reader->ReadRow(ColumnReader(row, 2), slice_size);
      reader->AddLabel(ColumnReader(row));
    });
    database_.Query(select_entries, {id, int64_t{slice_size}},
                    [reader = reader](const SqlRow& row) { reader->AddEntry(ColumnReader(row)); });
  }
  if (known_logs_.empty()) return;
  database_.QueryLogs(absl::StrCat("SELECT $3, ", GameReader::LogColumns(),
                                   " FROM tictactoe_games AS game WHERE game_key = $1"),
                      known_logs_, [this, slice_size](const SqlRow& row) {
                        const int known = known_logs_[row.Integer(0)].length;
                        known_logs_readers_[row.Integer(0)]->ReadLog(ColumnReader(row, 1), known,
                                                                     known + slice_size);
                      });
  SendReadsOfEntries(known_logs_, known_logs_readers_, slice_size);
}

void ReadBatch::SendReadsOfEntries(absl::Span<const LogEnd> logs, std::vector<GameReader*> readers,
                                   int most) {
  database_.QueryLogs(absl::StrCat("SELECT $3, ", GameReader::EntryColumns(),
                                   " FROM tictactoe_entries WHERE game_key = $1 AND number > $2"
                                   " AND number <= $2 + ",
                                   most, " ORDER BY number"),
                      logs, [readers = std::move(readers)](const SqlRow& row) {
                        readers[row.Integer(0)]->AddEntry(ColumnReader(row, 1));
                      });
}

void ReadBatch::ReadGames(const std::vector<GameKey>& keys, Result<Rows<StoredGame>> games) {
  needs_confirming_ = true;
  auto& readers = New<std::vector<GameReader>>(keys.size());
  // A finished game's log is left alone, even its length.
  const std::string length =
      absl::StrCat("CASE WHEN end_reason IS NULL THEN ", kLogLengthSql, " END");
  database_.QueryLogs(absl::StrCat("SELECT $3, ", GameReader::AllColumns(length),
                                   " FROM tictactoe_games AS game WHERE game_key = $1"),
                      FromTheStart(keys), [&readers](const SqlRow& row) {
                        readers[row.Integer(0)].ReadRow(ColumnReader(row, 1), /*most=*/0);
                      });
  database_.QueryLogs(
      "SELECT $3, name, value FROM tictactoe_labels WHERE game_key = $1", FromTheStart(keys),
      [&readers](const SqlRow& row) { readers[row.Integer(0)].AddLabel(ColumnReader(row, 1)); });

  after_round_trip_.push_back([this, &readers] {
    std::vector<LogEnd> logs;
    std::vector<GameReader*> of_short_logs;
    int room = 2 * kMaxBatchCost;
    for (GameReader& reader : readers) {
      if (reader.unread() == 0 || reader.unread() > std::min(kShortLog, room)) continue;
      room -= reader.unread();
      reader.ReadUpTo(INT32_MAX);
      logs.push_back(reader.start());
      of_short_logs.push_back(&reader);
    }
    if (!logs.empty()) SendReadsOfEntries(logs, std::move(of_short_logs), kShortLog);
  });
  after_last_row_.push_back([&readers, &games] {
    for (GameReader& reader : readers) {
      if (!reader.found()) continue;
      if (absl::StatusOr<StoredGame> game = reader.Take(); game.ok()) {
        games->intact.push_back(*std::move(game));
      } else {
        games->damaged.emplace_back(reader.id(), game.status());
      }
    }
  });
}

void ReadBatch::ReadScores(const std::vector<GameKey>& keys, Result<Rows<Score>> scores) {
  needs_confirming_ = true;
  // With any other condition in the SQL, PostgreSQL may scan that condition's index for each key.
  database_.QueryLogs(
      "SELECT game_id, player_1, player_2, state, coalesce(winner, -1) FROM tictactoe_games"
      " WHERE game_key = $1",
      FromTheStart(keys), [&scores](const SqlRow& row) {
        ColumnReader columns(row);
        Score score{std::string(columns.ReadText())};
        for (std::string& player : score.players) player = DecodeText(columns.ReadText());
        const absl::string_view state = columns.ReadText();
        const bool drawn = state == NameOf(GameState::kDrawn);
        if (score.players[0].empty() || (!drawn && state != NameOf(GameState::kWon))) return;
        const int64_t winner = columns.ReadInteger();
        if (score.players[1].empty() || (drawn ? winner != 0 : winner != 1 && winner != 2)) {
          scores->damaged.emplace_back(score.game_id,
                                       absl::DataLossError("its result is malformed"));
        } else {
          score.winner = static_cast<Player>(winner);
          scores->intact.push_back(std::move(score));
        }
      });
}

void ReadBatch::LookUpSeats(const std::string& id, Result<Seats> seats) {
  database_.Query("SELECT " + ColumnsOf<Seats>() + " FROM tictactoe_games WHERE game_id = $1", {id},
                  [&seats](const SqlRow& row) {
                    seats = absl::DataLossError("its row is malformed");
                    if (auto sound = ColumnReader(row).Read<Seats>()) seats = *std::move(sound);
                  });
}

void ReadBatch::Send() {
  SendReadsOfLogs();
  if (!after_round_trip_.empty()) database_.Await();
  for (auto& step : after_round_trip_) step();
  if (needs_confirming_) return database_.ConfirmReads({});
  if (!known_logs_.empty()) database_.ConfirmReads(known_logs_);
}

void ReadBatch::Finish() {
  for (auto& step : after_last_row_) step();
}

}  // namespace tictactoe::service
