#include "absl/container/flat_hash_map.h"
#include "absl/memory/memory.h"
#include "service/sessions/referee.h"

namespace tictactoe::service {

// A larger batch is bulk work, which gives way to single moves.
constexpr size_t kMaxUrgentMoves = 16;
constexpr int kNoMore = -1;
// Queuing a request prefetches its game, so a few are queued before any is served. Meanwhile other
// callers' moves in those games wait.
constexpr size_t kGamesQueuedTogether = 16;

// Submits one request for each game among the commands.
void Referee::PlayBatch(absl::Span<const MoveToPlay> commands, const AccessCheck* access_check,
                        MoveResultsCallback done) {
  if (commands.empty()) return done({});
  // Needs no lock, because each game's request writes only the results of its own moves.
  struct MoveBatch {
    std::vector<MoveToPlay> commands;  // Each game_id is valid only until PlayBatch returns.
    MoveResultsCallback done;
    MoveResults results = MoveResults(commands.size());
    std::vector<int> next_of_game = std::vector<int>(commands.size());  // Indexes, or kNoMore.
    std::atomic<size_t> unanswered_games;
  };
  // The last game to be answered deletes the batch. A shared_ptr would cost each game an
  // allocation.
  auto* batch = new MoveBatch{{commands.begin(), commands.end()}, std::move(done)};
  absl::flat_hash_map<absl::string_view, int> first_of_game(commands.size());
  for (int i = static_cast<int>(commands.size()) - 1; i >= 0; --i) {
    int& first = first_of_game.try_emplace(commands[i].game_id, kNoMore).first->second;
    batch->next_of_game[i] = std::exchange(first, i);
  }
  batch->unanswered_games = first_of_game.size();

  const Priority priority =
      commands.size() > kMaxUrgentMoves ? Priority::kSlowMove : Priority::kMove;
  absl::InlinedVector<std::shared_ptr<Session>, kGamesQueuedTogether> to_serve;
  const auto serve = [&to_serve] {
    for (const std::shared_ptr<Session>& session : to_serve) {
      if (session) session->Serve();
    }
    to_serve.clear();
  };
  for (const auto& [id, first] : first_of_game) {
    const auto judge = [batch, first = first, access_check](GameTransaction& transaction) {
      for (int i = first; i != kNoMore; i = batch->next_of_game[i]) {
        const MoveToPlay& command = batch->commands[i];
        const absl::Status allowed = CheckAccess(access_check, transaction, command.move.player);
        batch->results[i] =
            allowed.ok() ? transaction.game.Play(command.move, command.number, transaction.now)
                         : allowed;
      }
      return true;
    };
    const auto answer = [batch, first = first](const absl::StatusOr<bool>& outcome) {
      for (int i = first; i != kNoMore && !outcome.ok(); i = batch->next_of_game[i])
        batch->results[i] = outcome.status();
      if (--batch->unanswered_games == 0) absl::WrapUnique(batch)->done(std::move(batch->results));
    };
    to_serve.push_back(sessions_.Enqueue(
        {id, access_check}, NewRequest<bool>(Request::Kind::kMove, priority, judge, answer)));
    if (to_serve.size() == kGamesQueuedTogether) serve();
  }
  serve();
}

}  // namespace tictactoe::service
