#include <algorithm>

#include "service/store/sql/game_columns.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

// A job that reads one row of tictactoe_games for each of many keys.
template <typename Row>
class BulkRead : public JobWithResult<Rows<Row>> {
 public:
  BulkRead(std::vector<GameKey> keys, int cost_of_row, Callback<Rows<Row>> done)
      : JobWithResult<Rows<Row>>(Priority::kBackground,
                                 32 + cost_of_row * static_cast<int>(keys.size()), std::move(done)),
        keys_(std::move(keys)) {}

 protected:
  // `columns` starts with format and game_id. `read` gives nothing for a row that is not wanted.
  void Query(Batch& batch, absl::string_view columns,
             absl::StatusOr<std::optional<Row>> (*read)(const SqlRow&)) {
    this->result_.emplace();
    batch.needs_confirming = true;
    const auto add = [this, read](const SqlRow& row) {
      absl::StatusOr<Rows<Row>>& rows = this->result_;
      if (!rows.ok()) return;
      absl::StatusOr<std::optional<Row>> game = read(row);
      if (absl::IsDataLoss(game.status())) {
        rows->damaged.emplace_back(row.Text(1), game.status());
      } else if (!game.ok()) {
        rows = game.status();
      } else if (game->has_value()) {
        rows->sound.push_back(**std::move(game));
      }
    };
    batch.database.QueryGames(absl::StrCat("SELECT ", columns, " FROM tictactoe_games WHERE"),
                              keys_, add);
  }

  const std::vector<GameKey> keys_;
};

class ReadRows final : public BulkRead<GameRow> {
 public:
  ReadRows(std::vector<GameKey> keys, Callback<Rows<GameRow>> done)
      : BulkRead(std::move(keys), /*cost_of_row=*/8, std::move(done)) {}

  void Prepare(Batch& batch) override {
    Query(batch,
          absl::StrCat(RecordColumns(), ", game_key, feed_position, placed_late, ", kResultColumns),
          Read);
    labels_.clear();
    batch.database.QueryGames("SELECT game_key, name, value FROM tictactoe_labels WHERE", keys_,
                              [this](const SqlRow& row) {
                                labels_[row.Integer(0)].emplace_back(DecodeText(row.Text(1)),
                                                                     DecodeText(row.Text(2)));
                              });
  }

  void Answer() override {
    if (outcome.ok() && result_.ok()) {
      for (GameRow& game : result_->sound) {
        // Nobody else has the record yet.
        Labels& labels = std::const_pointer_cast<GameRecord>(game.record)->labels;
        labels = std::move(labels_[game.key]);
        std::ranges::sort(labels);
      }
    }
    BulkRead::Answer();
  }

 private:
  static absl::StatusOr<std::optional<GameRow>> Read(const SqlRow& row) {
    absl::StatusOr<GameRecord> record = ReadRecord(row);
    if (!record.ok()) return record.status();
    const int first = RecordColumnCount();
    GameRow game{row.Integer(first), std::make_shared<GameRecord>(*std::move(record))};
    if (!row.IsNull(first + 1)) game.position = row.Integer(first + 1);
    game.placed_late = row.Integer(first + 2) != 0;
    if (absl::Status status = ReadResult(row, first + 3, game); !status.ok()) return status;
    return game;
  }

  absl::flat_hash_map<GameKey, Labels> labels_;
};

class ReadScores final : public BulkRead<Score> {
 public:
  ReadScores(std::vector<GameKey> keys, Callback<Rows<Score>> done)
      : BulkRead(std::move(keys), /*cost_of_row=*/2, std::move(done)) {}

  void Prepare(Batch& batch) override {
    Query(batch, "format, game_id, player_1, player_2, winner, state", Read);
  }

 private:
  static absl::StatusOr<std::optional<Score>> Read(const SqlRow& row) {
    if (row.IsNull(2) || row.IsNull(4)) return std::nullopt;
    if (absl::Status newer = CheckFormat(row.Text(1), row.Integer(0)); !newer.ok()) return newer;
    if (Named<GameState>(row.Text(5), kStateNames) == GameState::kAborted) return std::nullopt;
    const int winner = SmallIntegerAt(row, 4);
    if (winner < 0 || winner > 2 || row.IsNull(3))
      return absl::DataLossError("its result is malformed");
    return Score{{DecodeText(row.Text(2)), DecodeText(row.Text(3))}, static_cast<Player>(winner)};
  }
};

}  // namespace

std::unique_ptr<Job> ReadRowsJob(std::vector<GameKey> keys, Callback<Rows<GameRow>> done) {
  return std::make_unique<ReadRows>(std::move(keys), std::move(done));
}

std::unique_ptr<Job> ReadScoresJob(std::vector<GameKey> keys, Callback<Rows<Score>> done) {
  return std::make_unique<ReadScores>(std::move(keys), std::move(done));
}

}  // namespace tictactoe::service
