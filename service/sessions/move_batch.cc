#include "service/sessions/referee.h"

#include "absl/container/flat_hash_map.h"

namespace tictactoe::service {
namespace {

constexpr int kNoMore = -1;
// A larger batch is bulk work, which gives way to single moves.
constexpr size_t kMaxUrgentMoves = 16;

// Needs no lock, because each game's request writes only the results of its own moves.
struct Batch {
  struct Item {
    Move move;
    int number;
    int next_of_game;
  };

  // The last request to let go of the batch has seen all the others' writes.
  ~Batch() { done(std::move(results)); }

  std::vector<Item> items;
  MoveResults results;
  MoveResultsCallback done;
};

class MovesOfOneGame final : public Request {
 public:
  MovesOfOneGame(std::shared_ptr<Batch> batch, int first)
      : batch_(std::move(batch)), first_(first) {
    if (batch_->items.size() > kMaxUrgentMoves) priority = Priority::kSlowMove;
  }

  void Judge(GameTransaction& transaction) override {
    for (int i = first_; i != kNoMore; i = batch_->items[i].next_of_game) {
      const Batch::Item& item = batch_->items[i];
      const absl::Status allowed = access_check
                                       ? (*access_check)(transaction.record.get(), item.move.player)
                                       : absl::OkStatus();
      batch_->results[i] =
          allowed.ok() ? transaction.game.Play(item.move, item.number, transaction.now) : allowed;
    }
  }

  void Answer(const absl::Status& outcome) override {
    for (int i = first_; i != kNoMore && !outcome.ok(); i = batch_->items[i].next_of_game) {
      batch_->results[i] = outcome;
    }
    batch_.reset();
  }

 private:
  std::shared_ptr<Batch> batch_;
  const int first_;
};

}  // namespace

// Submits one request for each game among the commands.
void Referee::PlayBatch(absl::Span<const MoveToPlay> commands, const AccessCheck* access_check,
                        MoveResultsCallback done) {
  const auto batch = std::make_shared<Batch>();
  batch->items.resize(commands.size());
  batch->results.resize(commands.size());
  batch->done = std::move(done);

  absl::flat_hash_map<absl::string_view, int> first_of_game(commands.size());
  for (int i = static_cast<int>(commands.size()) - 1; i >= 0; --i) {
    int& first = first_of_game.try_emplace(commands[i].game_id, kNoMore).first->second;
    batch->items[i] = {commands[i].move, commands[i].number, std::exchange(first, i)};
  }
  for (const auto& [game_id, first] : first_of_game) {
    sessions_.Submit({game_id, access_check}, std::make_unique<MovesOfOneGame>(batch, first));
  }
}

}  // namespace tictactoe::service
