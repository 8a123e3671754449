#include "service/store/sql/game_columns.h"
#include "service/store/sql/statements.h"

namespace tictactoe::service {
namespace {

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

absl::Status ProbeReading(Database& database) {
  database.Begin(Database::Access::kRead);
  database.Execute("SELECT 1 FROM tictactoe_games WHERE 1 = 0");
  return database.End();
}

}  // namespace tictactoe::service
