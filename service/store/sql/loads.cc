#include <algorithm>

#include "service/store/sql/game_columns.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {

// Gathers one slice of a log: first from its game's row, and then from rows of entries.
class SliceReader {
 public:
  // Of the row called `game`.
  static std::string Columns() { return absl::StrCat(kLength, ", note, illegal_row, illegal_col"); }

  // Takes those columns. The slice is the entries after the first `after`, as far as number `most`.
  // Returns false if the log is shorter than `after`.
  bool Begin(const SqlRow& row, int first, int after, int most) {
    const int length = LengthAt(row, first);
    // No write could ever match such a length.
    misnumbered_ = row.Text(first) != absl::StrCat(length);
    next_ = after + 1;
    last_ = std::max(after, std::min(length, most));
    slice_ = {.more = last_ < length};
    note_ = DecodeText(row.Text(first + 1));
    illegal_move_.reset();
    if (!row.IsNull(first + 3)) {
      const Cell cell{static_cast<int>(row.Integer(first + 2)),
                      static_cast<int>(row.Integer(first + 3))};
      illegal_move_ = Move{.cell = cell, .drop = row.IsNull(first + 2)};
    }
    return length >= after || misnumbered_;
  }

  // Takes kEntryColumnNames. It skips a malformed row, and so all that follow it.
  void Add(const SqlRow& row) {
    auto& [moves, ending] = slice_.entries;
    if (row.Integer(0) != next_ || ending) return;
    if (const std::optional<PlayedMove> move = ReadMove(row)) {
      moves.push_back(*move);
    } else {
      ending = ReadEnding(row);
      if (!ending) return;
      ending->note = note_;
      if (illegal_move_) illegal_move_->player = ending->loser;
      ending->illegal_move = illegal_move_;
    }
    ++next_;
  }

  absl::StatusOr<LogSlice> Take() {
    if (misnumbered_) return absl::DataLossError("its last entry's number is malformed");
    if (next_ > last_) return std::move(slice_);
    return absl::DataLossError(absl::StrCat("entry ", next_, " is missing or malformed"));
  }

 private:
  LogSlice slice_;
  int next_ = 1;  // Entries' numbers.
  int last_ = 0;
  bool misnumbered_ = false;
  std::string note_;
  std::optional<Move> illegal_move_;
};

// The logs of a batch share its bound, but each may always read 256 entries.
static int SliceSize(const Batch& batch) {
  return std::max(256, Batch::kMaxCost / batch.logs_to_read);
}

class Refresh final : public JobWithResult<std::optional<LogSlice>> {
 public:
  Refresh(LogEnd known, Priority urgency, Callback<std::optional<LogSlice>> done)
      : JobWithResult(urgency, /*job_cost=*/8, std::move(done)), known_(known) {}

  void Prepare(Batch& batch) override {
    result_ = std::nullopt;
    found_ = false;
    ++batch.logs_to_read;
    batch.logs.push_back(known_);
    batch.refreshes.push_back(this);
  }

  void ReadGame(const SqlRow& row, int slice_size) {
    found_ = log.Begin(row, 3, known_.length, known_.length + slice_size);
    if (absl::Status newer = CheckFormat(row.Text(1), row.Integer(2)); found_ && !newer.ok())
      result_ = newer;
  }

  void Answer() override {
    if (found_ && result_.ok()) result_ = log.Take();
    JobWithResult::Answer();
  }

  SliceReader log;

 private:
  const LogEnd known_;
  bool found_ = false;
};

void ReadForRefreshes(Batch& batch) {
  const int slice_size = SliceSize(batch);
  batch.database.QueryLogs(absl::StrCat("SELECT $3, game_id, format, ", SliceReader::Columns(),
                                        " FROM tictactoe_games AS game WHERE game_key = $1"),
                           batch.logs, [&batch, slice_size](const SqlRow& row) {
                             batch.refreshes[row.Integer(0)]->ReadGame(row, slice_size);
                           });
  batch.database.QueryLogs(
      absl::StrCat("SELECT ", kEntryColumnNames,
                   ", $3 FROM tictactoe_entries WHERE game_key = $1 AND number > $2"
                   " AND number <= $2 + ",
                   slice_size, " ORDER BY number"),
      batch.logs, [&batch](const SqlRow& row) { batch.refreshes[row.Integer(6)]->log.Add(row); });
}

namespace {

class Load final : public JobWithResult<std::optional<StoredGame>> {
 public:
  Load(std::string id, Priority urgency, Callback<std::optional<StoredGame>> done)
      : JobWithResult(urgency, /*job_cost=*/64, std::move(done)), id_(std::move(id)) {}

  void Prepare(Batch& batch) override {
    result_ = std::nullopt;
    record_ = nullptr;
    ++batch.logs_to_read;
    batch.needs_confirming = true;  // That a game is gone is news too.
  }

  void Run(Batch& batch) override {
    static const std::string select_game = absl::StrCat(
        "SELECT ", RecordColumns(), ", name, value, game.game_key, ", SliceReader::Columns(),
        " FROM tictactoe_games AS game LEFT JOIN tictactoe_labels AS label"
        " ON label.game_key = game.game_key WHERE game_id = $1");
    static const std::string select_entries =
        absl::StrCat("SELECT ", kEntryColumnNames,
                     " FROM tictactoe_entries WHERE number <= $2 AND game_key ="
                     " (SELECT game_key FROM tictactoe_games WHERE game_id = $1) ORDER BY number");
    const int slice_size = SliceSize(batch);
    batch.database.Query(select_game, {id_}, [this, slice_size](const SqlRow& row) {
      if (absl::Status status = ReadGame(row, slice_size); !status.ok()) result_ = status;
    });
    batch.database.Query(select_entries, {id_, int64_t{slice_size}},
                         [this](const SqlRow& row) { log_.Add(row); });
  }

  void Answer() override {
    if (record_) {
      std::ranges::sort(record_->labels);
      absl::StatusOr<LogSlice> log = log_.Take();
      outcome.Update(log.status());
      if (log.ok()) result_ = StoredGame{key_, std::move(record_), *std::move(log)};
    }
    JobWithResult::Answer();
  }

 private:
  // The game's row comes once for each of its labels.
  absl::Status ReadGame(const SqlRow& row, int slice_size) {
    const int label = RecordColumnCount();
    if (!record_) {
      absl::StatusOr<GameRecord> record = ReadRecord(row);
      if (!record.ok()) return record.status();
      key_ = row.Integer(label + 2);
      if (!log_.Begin(row, label + 3, record->rules.opening_length(), slice_size))
        return absl::DataLossError("its opening is missing");
      record_ = std::make_shared<GameRecord>(*std::move(record));
    }
    if (!row.IsNull(label))
      record_->labels.emplace_back(DecodeText(row.Text(label)), DecodeText(row.Text(label + 1)));
    return absl::OkStatus();
  }

  const std::string id_;
  std::shared_ptr<GameRecord> record_;  // Null unless a sound row was found.
  GameKey key_ = 0;
  SliceReader log_;
};

}  // namespace

std::unique_ptr<Job> LoadJob(std::string id, Priority priority,
                             Callback<std::optional<StoredGame>> done) {
  return std::make_unique<Load>(std::move(id), priority, std::move(done));
}

std::unique_ptr<Job> ReadAfterJob(GameKey key, int length, Priority priority,
                                  Callback<std::optional<LogSlice>> done) {
  return std::make_unique<Refresh>(LogEnd{key, length}, priority, std::move(done));
}

}  // namespace tictactoe::service
