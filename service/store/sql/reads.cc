#include <algorithm>

#include "service/store/sql/game_columns.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

// However much the rest of its batch has read, a job may read this many entries.
constexpr int kLeastSlice = 256;

// Reads one slice of a log.
class SliceReader {
 public:
  // Asks for entries after the first `after`, of the `length` that are stored.
  void Ask(Batch& batch, GameKey key, int64_t format, int after, int length) {
    const int count = std::min(length - after, std::max(kLeastSlice, batch.entries_left_to_read));
    batch.entries_left_to_read -= count;
    slice_ = {.more = after + count < length};
    next_ = after + 1;
    last_ = after + count;
    if (count == 0) return;
    batch.database.Query(absl::StrCat("SELECT ", kEntryColumnNames,
                                      " FROM tictactoe_entries WHERE game_key = $1 AND number > $2 "
                                      "AND number <= $3 ORDER BY number"),
                         {key, int64_t{after}, int64_t{last_}},
                         [this](const SqlRow& row) { Add(row); });
    if (format == 1 || slice_.more) return;  // The endings of format 1 have no details.
    batch.database.Query(
        "SELECT note, illegal_row, illegal_col FROM tictactoe_games WHERE game_key = $1", {key},
        [this](const SqlRow& row) { AddDetailsOfEnding(row); });
  }

  absl::StatusOr<LogSlice> Take() {
    if (next_ > last_) return std::move(slice_);
    return absl::DataLossError(absl::StrCat("entry ", next_, " is missing or malformed"));
  }

 private:
  // Skips a malformed row, and so all that follow it.
  void Add(const SqlRow& row) {
    GameLog& entries = slice_.entries;
    if (row.Integer(0) != next_ || entries.ending) return;
    const std::optional<PlayedMove> move = ReadMove(row);
    if (move) {
      entries.moves.push_back(*move);
    } else {
      entries.ending = ReadEnding(row);
    }
    if (move || entries.ending) ++next_;
  }

  void AddDetailsOfEnding(const SqlRow& row) {
    std::optional<Ending>& ending = slice_.entries.ending;
    if (!ending) return;
    ending->note = DecodeText(row.Text(0));
    if (row.IsNull(2)) return;
    const Cell cell{static_cast<int>(row.Integer(1)), static_cast<int>(row.Integer(2))};
    ending->illegal_move = Move{cell, ending->loser, /*drop=*/row.IsNull(1)};
  }

  LogSlice slice_;
  int next_ = 1;  // Entries' numbers.
  int last_ = 0;
};

class Load final : public JobWithResult<std::optional<StoredGame>> {
 public:
  Load(std::string id, Priority urgency, Callback<std::optional<StoredGame>> done)
      : JobWithResult(urgency, /*job_cost=*/64, std::move(done)), id_(std::move(id)) {}

  void Prepare(Batch& batch) override {
    static const std::string select =
        absl::StrCat("SELECT ", RecordColumns(), ", game_key, ", kLength,
                     " FROM tictactoe_games AS game WHERE game_id = $1");
    result_ = std::nullopt;
    record_ = nullptr;
    batch.needs_confirming = true;  // That a game is gone is news too.
    batch.database.Query(select, {id_}, [this](const SqlRow& row) {
      if (absl::Status status = ReadRow(row); !status.ok()) result_ = status;
    });
  }

  void Run(Batch& batch) override {
    if (!record_) return;
    batch.database.Query("SELECT name, value FROM tictactoe_labels WHERE game_key = $1", {key_},
                         [this](const SqlRow& row) {
                           record_->labels.emplace_back(DecodeText(row.Text(0)),
                                                        DecodeText(row.Text(1)));
                         });
    log_.Ask(batch, key_, format_, record_->rules.opening_length(), length_);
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
  absl::Status ReadRow(const SqlRow& row) {
    absl::StatusOr<GameRecord> record = ReadRecord(row);
    if (!record.ok()) return record.status();
    format_ = row.Integer(0);
    key_ = row.Integer(RecordColumnCount());
    length_ = LengthAt(row, RecordColumnCount() + 1);
    if (length_ < record->rules.opening_length())
      return absl::DataLossError("its opening is missing");
    record_ = std::make_shared<GameRecord>(*std::move(record));
    return absl::OkStatus();
  }

  const std::string id_;
  std::shared_ptr<GameRecord> record_;  // Null unless a sound row was found.
  int64_t format_ = 0;
  GameKey key_ = 0;
  int length_ = 0;
  SliceReader log_;
};

class ReadAfter final : public JobWithResult<std::optional<LogSlice>> {
 public:
  ReadAfter(GameKey key, int length, Priority urgency, Callback<std::optional<LogSlice>> done)
      : JobWithResult(urgency, /*job_cost=*/8, std::move(done)), key_(key), length_(length) {}

  void Prepare(Batch& batch) override { batch.keys.push_back(key_); }

  // Most of these find nothing new, which their heads show without a statement each.
  void Run(Batch& batch) override {
    const auto head = batch.heads.find(key_);
    found_ = head != batch.heads.end() && head->second.length >= length_;
    batch.needs_confirming |= !found_ || head->second.length > length_;
    result_ = std::nullopt;
    if (!found_) return;
    if (absl::Status newer = CheckFormat(head->second.id, head->second.format); !newer.ok())
      result_ = newer;
    if (result_.ok()) log_.Ask(batch, key_, head->second.format, length_, head->second.length);
  }

  void Answer() override {
    if (found_ && result_.ok()) result_ = log_.Take();
    JobWithResult::Answer();
  }

 private:
  const GameKey key_;
  const int length_;
  bool found_ = false;
  SliceReader log_;
};

// Gives what `read` makes of the one row that `select` finds by `value`, or else an empty result.
template <typename Result, typename Value>
class LookUp final : public JobWithResult<Result> {
 public:
  using Read = absl::StatusOr<Result> (*)(const SqlRow&);

  LookUp(std::string select, Value value, Read read, Priority urgency, Callback<Result> done)
      : JobWithResult<Result>(urgency, /*job_cost=*/32, std::move(done)),
        select_(std::move(select)),
        value_(std::move(value)),
        read_(read) {}

  void Prepare(Batch& batch) override {
    this->result_ = Result();
    batch.database.Query(select_, {value_},
                         [this](const SqlRow& row) { this->result_ = read_(row); });
  }

 private:
  const std::string select_;
  const Value value_;
  const Read read_;
};

}  // namespace

void ReadHeads(Batch& batch) {
  static const std::string select =
      absl::StrCat("SELECT game_key, game_id, deadline_bound_us, format, ", kLength,
                   ", feed_position, end_reason FROM tictactoe_games AS game WHERE");
  batch.heads.reserve(batch.keys.size());
  batch.database.QueryGames(select, batch.keys, [&batch](const SqlRow& row) {
    batch.heads[row.Integer(0)] = {std::string(row.Text(1)), row.Integer(3), LengthAt(row, 4),
                                   TimeAt(row, 2),           !row.IsNull(5), !row.IsNull(6)};
  });
}

std::unique_ptr<Job> LoadJob(std::string id, Priority priority,
                             Callback<std::optional<StoredGame>> done) {
  return std::make_unique<Load>(std::move(id), priority, std::move(done));
}

std::unique_ptr<Job> ReadAfterJob(GameKey key, int length, Priority priority,
                                  Callback<std::optional<LogSlice>> done) {
  return std::make_unique<ReadAfter>(key, length, priority, std::move(done));
}

std::unique_ptr<Job> LookUpSeatsJob(std::string id, Priority priority, Callback<Seats> done) {
  return std::make_unique<LookUp<Seats, std::string>>(
      absl::StrCat("SELECT ", kSeatColumns, " FROM tictactoe_games WHERE game_id = $1"),
      std::move(id), ReadSeats, priority, std::move(done));
}

std::unique_ptr<Job> LookUpIdJob(GameKey key, Priority priority,
                                 Callback<std::optional<std::string>> done) {
  using Id = std::optional<std::string>;
  const auto read = [](const SqlRow& row) -> absl::StatusOr<Id> {
    return std::string(row.Text(0));
  };
  return std::make_unique<LookUp<Id, GameKey>>(
      "SELECT game_id FROM tictactoe_games WHERE game_key = $1", key, read, priority,
      std::move(done));
}

}  // namespace tictactoe::service
