#include "client/cli/output/wording.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "client/cli/output/notation.h"
#include "client/lib/proto_time.h"

namespace tictactoe::cli {
namespace {

// What a match needs in order to resume, and no person does. All but the first are from
// release 1.1.
constexpr absl::string_view kLabelsForResuming[] = {"match-settings", "match-clock",
                                                    "match-entrants", "match-openings",
                                                    "match-rules",    "match-run"};

absl::string_view TurnsClause(v1::TurnOrder order) {
  if (order == v1::TURN_ORDER_PLAYER_ONE_FIRST) return ", X first";
  if (order == v1::TURN_ORDER_PLAYER_TWO_FIRST) return ", O first";
  return order == v1::TURN_ORDER_FREE ? ", free turns" : "";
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
  const std::string won = MarkOf(status.winner()) + " won";
  switch (status.end_reason()) {
    case v1::END_REASON_RESIGNATION:
      return won + " by resignation";
    case v1::END_REASON_TIMEOUT:
      return won + " on time";
    case v1::END_REASON_FORFEIT:
      return won + " by forfeit";
    case v1::END_REASON_ILLEGAL_MOVE:
      return won + " by " + MarkOf(3 - status.winner()) + "'s illegal move";
    case v1::END_REASON_AGREED_DRAW:
      return "Drawn by agreement";
    case v1::END_REASON_ABORTED:
      return "Aborted";
    default:
      return status.winner() == 0 ? "Drawn" : won;
  }
}

}  // namespace

std::string MarkOf(int player) { return player == 1 ? "X" : "O"; }

std::string Count(int64_t count, absl::string_view noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Describe(const v1::Rules& rules) {
  const v1::Clock& clock = rules.clock();
  return absl::StrCat(
      rules.rows(), "x", rules.cols(), rules.exact_length() ? ", exactly " : ", ",
      rules.win_length(), " in a row", rules.gravity() ? ", gravity" : "",
      rules.renju() ? ", renju" : "", TurnsClause(rules.turn_order()),
      rules.illegal_move_loses() ? ", illegal moves lose" : "",
      rules.opening().empty() ? "" : ", an opening of " + Count(rules.opening_size(), "move"),
      ClockClause(", ", clock.per_move(), " a move"), ClockClause(", ", clock.total(), " each"),
      ClockClause(" + ", clock.increment(), ""),
      ClockClause(", ", clock.start_delay(), " start delay"),
      ClockClause(", ", clock.outage_grace(), " outage grace"),
      clock.untimed_first_move() ? ", first moves untimed" : "");
}

std::string DescribeLabels(const v1::Game& game) {
  std::vector<std::string> labels;
  for (const auto& [key, value] : game.labels()) {
    if (std::ranges::count(kLabelsForResuming, key) == 0)
      labels.push_back(absl::StrCat(key, "=", value));
  }
  std::sort(labels.begin(), labels.end());
  return Printable(absl::StrJoin(labels, ", "));
}

std::string DescribePlayers(const v1::Game& game) {
  if (game.players_size() != 2) return "";
  return absl::StrCat(Printable(game.players(0)), " (X) v ", Printable(game.players(1)), " (O)");
}

std::string ShortName(absl::string_view name, absl::string_view prefix) {
  return absl::AsciiStrToLower(absl::StripPrefix(name, prefix));
}

const char* StateName(v1::GameState state) {
  if (state == v1::GAME_STATE_WON) return "won";
  if (state == v1::GAME_STATE_ABORTED) return "aborted";
  return state == v1::GAME_STATE_DRAWN ? "drawn" : "in_progress";
}

std::string LevelName(v1::BotLevel level) {
  if (level == v1::BOT_LEVEL_UNSPECIFIED) level = v1::BOT_LEVEL_BEST;
  return ShortName(v1::BotLevel_Name(level), "BOT_LEVEL_");
}

std::string DescribeBots(const v1::Game& game) {
  std::vector<std::string> bots;
  for (const v1::Bot& bot : game.bots())
    bots.push_back(absl::StrCat(MarkOf(bot.player()), " is a bot (", LevelName(bot.level()), ")"));
  return absl::StrJoin(bots, ", ");
}

std::string DescribeOffer(const v1::GameStatus& status) {
  if (!status.has_offer()) return "";
  const bool draw = status.offer().kind() == v1::OFFER_KIND_DRAW;
  return MarkOf(status.offer().player()) + (draw ? " offers a draw" : " asks to undo a move");
}

std::string DescribeDeclined(const v1::OpenOffer& offer) {
  const bool draw = offer.kind() == v1::OFFER_KIND_DRAW;
  return MarkOf(3 - offer.player()) + (draw ? " declined the draw" : " declined the undo");
}

std::string Heading(const v1::Game& game) {
  return absl::StrCat("Game ", Printable(game.game_id()), ": ", Describe(game.rules()),
                      game.players().empty() ? "" : "\nPlayers: ", DescribePlayers(game),
                      game.bots().empty() ? "" : "\n", DescribeBots(game),
                      game.labels().empty() ? "" : "\nLabels: ", DescribeLabels(game));
}

std::string Describe(const v1::GameStatus& status) {
  std::string text = DescribeState(status);
  const int marks = status.move_count() - 2 * status.taken_back();
  if (marks > 0) absl::StrAppend(&text, " after ", Count(marks, "move"));
  if (status.taken_back() > 0) absl::StrAppend(&text, " (", status.taken_back(), " taken back)");
  if (!status.note().empty()) absl::StrAppend(&text, ": ", Printable(status.note()));
  return text;
}

std::string DescribeScore(const v1::Game& game) {
  const v1::GameStatus& status = game.status();
  const char* score = status.state() == v1::GAME_STATE_ABORTED
                          ? "v"
                          : std::array{"1/2-1/2", "1-0", "0-1"}.at(status.winner());
  return absl::StrCat(Printable(game.players(0)), " ", score, " ", Printable(game.players(1)));
}

std::string ResultLine(const v1::Game& game) {
  return DescribeScore(game) + "  " + Describe(game.status());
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

std::string MoveLine(int number, Mark mark, const v1::Rules& rules, const Terminal& terminal) {
  return absl::StrFormat("%3d. %s %s%s", number, MarkOf(mark.player),
                         CellName(terminal.interactive ? rules : v1::Rules(), mark.row, mark.col),
                         mark.lifted ? " taken back" : "");
}

}  // namespace tictactoe::cli
