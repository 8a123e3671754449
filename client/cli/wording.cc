#include "client/cli/wording.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/terminal.h"

namespace tictactoe::cli {
namespace {

absl::string_view TurnsClause(v1::TurnOrder order) {
  switch (order) {
    case v1::TURN_ORDER_PLAYER_ONE_FIRST:
      return ", X first";
    case v1::TURN_ORDER_PLAYER_TWO_FIRST:
      return ", O first";
    case v1::TURN_ORDER_FREE:
      return ", free turns";
    default:
      return "";
  }
}

std::string Standing(const v1::GameStatus& status) {
  if (status.end_reason() == v1::END_REASON_UNSPECIFIED) {
    return (status.next_player() == 0 ? "Either player" : MarkOf(status.next_player())) +
           " to move";
  }
  if (status.winner() == 0) return "Drawn";
  const std::string won = MarkOf(status.winner()) + " won";
  if (status.end_reason() == v1::END_REASON_RESIGNATION) return won + " by resignation";
  return status.end_reason() == v1::END_REASON_TIMEOUT ? won + " on time" : won;
}

}  // namespace

std::string MarkOf(int player) { return player == 1 ? "X" : "O"; }

std::string Count(int64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Heading(const v1::Game& game) {
  const v1::Rules& rules = game.rules();
  return absl::StrFormat("Game %s: %dx%d, %s%d in a row%s", Printable(game.game_id()), rules.rows(),
                         rules.cols(), rules.exact_length() ? "exactly " : "", rules.win_length(),
                         TurnsClause(rules.turn_order()));
}

std::string Describe(const v1::GameStatus& status) {
  if (status.move_count() == 0) return Standing(status);
  return absl::StrCat(Standing(status), " after ", Count(status.move_count(), "move"));
}

std::string MoveLine(int number, int row, int col, int player) {
  return absl::StrFormat("%3d. %s (%d, %d)", number, MarkOf(player), row, col);
}

}  // namespace tictactoe::cli
