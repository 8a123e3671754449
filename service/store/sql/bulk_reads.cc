#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "service/store/sql/game_columns.h"
#include "service/store/sql/schema.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

// Longer logs, and those beyond the total, are left for a load each.
constexpr int kMaxMovesOfGame = 256;
constexpr int kMaxMovesInAll = 2 * Batch::kMaxCost;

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
    batch.database.QueryGames(
        absl::StrCat("SELECT ", columns, " FROM tictactoe_games AS game WHERE"), keys_, add);
  }

  const std::vector<GameKey> keys_;
};

class ReadRows final : public BulkRead<GameRow> {
 public:
  ReadRows(std::vector<GameKey> keys, Callback<Rows<GameRow>> done)
      : BulkRead(std::move(keys), /*cost_of_row=*/16, std::move(done)) {}

  void Prepare(Batch& batch) override {
    Query(batch,
          absl::StrCat(RecordColumns(),
                       ", game_key, feed_position, placed_late, CASE WHEN end_reason IS NULL THEN ",
                       kLength, " END, ", kResultColumns),
          Read);
    labels_.clear();
    batch.awaits_rows = true;
    batch.database.QueryGames("SELECT game_key, name, value FROM tictactoe_labels WHERE", keys_,
                              [this](const SqlRow& row) {
                                labels_[row.Integer(0)].emplace_back(DecodeText(row.Text(1)),
                                                                     DecodeText(row.Text(2)));
                              });
  }

  // Fills in the moves that Read has made room for.
  void Run(Batch& batch) override {
    if (!result_.ok()) return;
    std::vector<GameKey> keys;
    absl::flat_hash_map<GameKey, GameRow*> games;
    int room = kMaxMovesInAll;
    for (GameRow& game : result_->sound) {
      if (!game.moves || game.moves->empty()) continue;
      room -= game.record->rules.opening_length() + static_cast<int>(game.moves->size());
      if (room < 0) {
        game.moves.reset();
      } else {
        keys.push_back(game.key);
        games[game.key] = &game;
      }
    }
    if (keys.empty()) return;
    const auto add = [games = std::move(games)](const SqlRow& row) {
      GameRow& game = *games.at(row.Integer(6));
      const int64_t index = LengthAt(row, 0) - 1 - game.record->rules.opening_length();
      if (index >= 0 && index < std::ssize(*game.moves))
        (*game.moves)[index] = ReadMove(row).value_or(PlayedMove());
    };
    batch.database.QueryGames(
        absl::StrCat("SELECT ", kEntryColumnNames, ", game_key FROM tictactoe_entries WHERE"), keys,
        add);
  }

  void Answer() override {
    if (outcome.ok() && result_.ok()) {
      for (GameRow& game : result_->sound) {
        // An entry was missing, malformed or an ending. A load will tell which.
        if (game.moves && std::ranges::count(*game.moves, Player::kNobody, &PlayedMove::player) > 0)
          game.moves.reset();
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
    if (absl::Status status = ReadResult(row, first + 4, game); !status.ok()) return status;
    const int moves = LengthAt(row, first + 3) - game.record->rules.opening_length();
    if (!game.result && moves >= 0 && moves <= kMaxMovesOfGame) game.moves.emplace(moves);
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
    const int64_t winner = row.Integer(4);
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
