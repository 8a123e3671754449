#include "absl/container/flat_hash_map.h"
#include "service/sessions/referee.h"

namespace tictactoe::service {

// A larger batch is bulk work, which gives way to single moves.
constexpr size_t kMaxUrgentMoves = 16;

// Submits one request for each game among the commands.
void Referee::PlayBatch(absl::Span<const MoveToPlay> commands, const AccessCheck* access_check,
                        MoveResultsCallback done) {
  if (commands.empty()) return done({});
  // Needs no lock, because each game's request writes only the results of its own moves.
  struct MoveBatch {
    std::vector<MoveToPlay> commands;  // Their ids last only as long as this call.
    absl::flat_hash_map<absl::string_view, absl::InlinedVector<int, 4>> indexes_by_game;
    MoveResults results;
    MoveResultsCallback done;
    std::atomic<size_t> unanswered_games;
  };
  const auto batch = std::make_shared<MoveBatch>();
  batch->commands.assign(commands.begin(), commands.end());
  batch->indexes_by_game.reserve(commands.size());
  for (int i = 0; i < std::ssize(commands); ++i)
    batch->indexes_by_game[commands[i].game_id].push_back(i);
  batch->results.resize(commands.size());
  batch->done = std::move(done);
  batch->unanswered_games = batch->indexes_by_game.size();

  const Priority priority =
      commands.size() > kMaxUrgentMoves ? Priority::kSlowMove : Priority::kMove;
  for (const auto& game : batch->indexes_by_game) {
    const auto judge = [&batch = *batch, &game, access_check](GameTransaction& transaction) {
      for (const int i : game.second) {
        const auto& [id, move, number] = batch.commands[i];
        const absl::Status allowed = access_check
                                         ? (*access_check)(transaction.record.get(), move.player)
                                         : absl::OkStatus();
        batch.results[i] =
            allowed.ok() ? transaction.game.Play(move, number, transaction.now) : allowed;
      }
      return true;
    };
    auto answer = [batch, &game](const absl::StatusOr<bool>& outcome) {
      for (const int i : game.second) {
        if (!outcome.ok()) batch->results[i] = outcome.status();
      }
      if (--batch->unanswered_games == 0) batch->done(std::move(batch->results));
    };
    sessions_.Submit({game.first, access_check},
                     NewRequest<bool>(Request::Kind::kMove, priority, judge, std::move(answer)));
  }
}

}  // namespace tictactoe::service
