#include "service/store/stored_game.h"

namespace tictactoe::service {

absl::Status ReplaySlice(const LogSlice& slice, Game& game) {
  const int length = game.length();
  const GameResult* result = slice.result.get();
  absl::Status status = game.Replay(
      slice.entries, slice.timings,
      result ? EndingDetails{result->status.note, result->illegal_move} : EndingDetails());
  if (!status.ok()) {
    status = absl::DataLossError(
        absl::StrCat("entry ", game.length() + 1, " breaks its rules (", status.message(), ")"));
  } else if (const GameStatus end = game.status();
             !slice.more && (end.state() != slice.state || (result && end != result->status))) {
    status = absl::DataLossError("its row disagrees with its log");
  } else if (!slice.more && !slice.offers.Fit(game)) {
    status = absl::DataLossError("its offers disagree with its log");
  }
  if (!status.ok()) game.Truncate(length);
  return status;
}

IndexedState FirstIndexedState(const GameRecord& record) {
  IndexedState indexed{.last_activity = record.create_time};
  if (!record.rules.clock.limits_time() && record.rules.bots.empty()) return indexed;
  const Game game(record.rules, record.created());
  indexed.deadline =
      game.bot_on_turn() ? record.create_time + kTimeForBotsTurn : game.status().turn_deadline;
  return indexed;
}

}  // namespace tictactoe::service
