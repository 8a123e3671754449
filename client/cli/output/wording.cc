#include "client/cli/output/wording.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/output/terminal.h"

namespace tictactoe::cli {
namespace {

absl::string_view TurnsClause(v1::TurnOrder order) {
  if (order == v1::TURN_ORDER_PLAYER_ONE_FIRST) return ", X first";
  if (order == v1::TURN_ORDER_PLAYER_TWO_FIRST) return ", O first";
  return order == v1::TURN_ORDER_FREE ? ", free turns" : "";
}

// For a Timestamp, the time since 1970.
template <typename DurationOrTimestamp>
absl::Duration FromProto(const DurationOrTimestamp& time) {
  return absl::Seconds(time.seconds()) + absl::Nanoseconds(time.nanos());
}

std::string ClockClause(absl::string_view before, const google::protobuf::Duration& duration,
                        absl::string_view after) {
  if (FromProto(duration) == absl::ZeroDuration()) return "";
  return absl::StrCat(before, absl::FormatDuration(FromProto(duration)), after);
}

std::string WholeSeconds(absl::Duration time) {
  return time > absl::ZeroDuration() ? absl::FormatDuration(absl::Ceil(time, absl::Seconds(1)))
                                     : "0s";
}

std::string DescribeState(const v1::GameStatus& status) {
  if (!IsOver(status)) {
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

std::string Describe(const v1::Rules& rules) {
  const v1::Clock& clock = rules.clock();
  return absl::StrCat(rules.rows(), "x", rules.cols(), rules.exact_length() ? ", exactly " : ", ",
                      rules.win_length(), " in a row", TurnsClause(rules.turn_order()),
                      ClockClause(", ", clock.per_move(), " a move"),
                      ClockClause(", ", clock.total(), " each"),
                      ClockClause(" + ", clock.increment(), ""),
                      ClockClause(", ", clock.start_delay(), " start delay"));
}

std::string DescribeLabels(const v1::Game& game) {
  std::vector<std::string> labels;
  for (const auto& [key, value] : game.labels()) labels.push_back(absl::StrCat(key, "=", value));
  std::sort(labels.begin(), labels.end());
  return Printable(absl::StrJoin(labels, ", "));
}

std::string Heading(const v1::Game& game) {
  return absl::StrCat("Game ", Printable(game.game_id()), ": ", Describe(game.rules()),
                      game.labels().empty() ? "" : "\nLabels: ", DescribeLabels(game));
}

std::string Describe(const v1::GameStatus& status) {
  if (status.move_count() == 0) return DescribeState(status);
  return absl::StrCat(DescribeState(status), " after ", Count(status.move_count(), "move"));
}

std::string TimeLeft(const v1::Clock& clock, const v1::GameStatus& status, absl::Time now) {
  std::vector<absl::Duration> totals;
  for (const auto& left : status.time_left()) totals.push_back(FromProto(left));
  std::string this_move;
  if (status.has_turn_deadline()) {
    // The status has the totals as of the last move. Its deadline tells when this turn began.
    const size_t on_turn = status.next_player() - 1;
    absl::Duration allowed = on_turn < totals.size() ? totals[on_turn] : absl::InfiniteDuration();
    const absl::Duration per_move = FromProto(clock.per_move());
    if (per_move > absl::ZeroDuration()) allowed = std::min(allowed, per_move);
    const absl::Duration remaining = std::clamp(
        absl::UnixEpoch() + FromProto(status.turn_deadline()) - now, absl::ZeroDuration(), allowed);
    if (on_turn < totals.size()) totals[on_turn] -= allowed - remaining;
    if (per_move > absl::ZeroDuration()) this_move = WholeSeconds(remaining) + " for this move";
  }
  std::vector<std::string> parts;
  for (int player = 1; const absl::Duration total : totals) {
    parts.push_back(MarkOf(player++) + " " + WholeSeconds(total));
  }
  if (!this_move.empty()) parts.push_back(this_move);
  return parts.empty() ? "" : "Time left: " + absl::StrJoin(parts, ", ");
}

std::string MoveLine(int number, int row, int col, int player) {
  return absl::StrFormat("%3d. %s (%d, %d)", number, MarkOf(player), row, col);
}

}  // namespace tictactoe::cli
