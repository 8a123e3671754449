#include "client/cli/play/followed_game.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "client/cli/output/json.h"
#include "client/cli/output/notation.h"
#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"
#include "client/lib/status_macros.h"

namespace tictactoe::cli {

FollowedGame::FollowedGame(const Context& context, const v1::Game& game)
    : context_(context), game_(game), feed_(context.client, game.game_id()), board_(game.rules()) {}

absl::Status FollowedGame::TakeNews() {
  ASSIGN_OR_RETURN(const auto update, feed_.Take());
  if (context_.json) std::cout << JsonLine(update);
  for (const v1::PlayedMove& move : update.moves()) {
    board_.Apply(Mark::Of(move));
    if (context_.json || move.move_number() <= game_.status().move_count()) continue;
    std::cout << MoveLine(move.move_number(), Mark::Of(move), rules(), context_.terminal) << "\n";
  }
  std::cout.flush();
  status_ = update.status();
  drawn_ = false;
  return absl::OkStatus();
}

absl::Status FollowedGame::CatchUp(const v1::GameStatus& known) {
  while (!IsOver(status_) && (IsOver(known) || status_.move_count() < known.move_count())) {
    RETURN_IF_ERROR(TakeNews());
  }
  return absl::OkStatus();
}

absl::Status FollowedGame::Move(const formats::Move& move, int player) {
  const auto answer =
      context_.client.Move(MoveRequestFor(game_, move, status_.move_count() + 1, player));
  return answer.ok() ? CatchUp(answer->status()) : InWordsOf(move, rules(), answer.status());
}

absl::Status FollowedGame::Undo(int player) {
  const std::vector<Mark>& marks = board_.applied();
  const auto opening = marks.rend() - std::min<int>(rules().opening_size(), marks.size());
  const auto own = std::ranges::find(marks.rbegin(), opening, player, &Mark::player);
  if (own == opening)
    return Refusal(absl::StatusCode::kFailedPrecondition, reasons::kCannotTakeBack,
                   "you have no move to undo");
  const int count = static_cast<int>(own - marks.rbegin()) + 1;
  const auto answer = context_.client.TakeBack(TakeBackRequestFor(id(), status_, count));
  return answer.ok() ? CatchUp(answer->status()) : answer.status();
}

absl::Status FollowedGame::Resign(int player) {
  const auto answer = context_.client.Resign(RequestFor<v1::ResignRequest>(id(), player));
  return answer.ok() ? CatchUp(answer->status()) : answer.status();
}

void FollowedGame::Draw() {
  if (drawn_ || context_.json) return;
  drawn_ = true;
  // Measured again, because the terminal may have been resized.
  std::cout << "\n" << board_.Draw(status_, Terminal::Of(STDOUT_FILENO));
}

}  // namespace tictactoe::cli
