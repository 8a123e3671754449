#include "client/players/program_player.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"
#include "tictactoe/client.h"

namespace tictactoe::players {
namespace {

// As much as a game's note has room for.
constexpr size_t kBytesQuoted = 180;

std::string InMilliseconds(absl::Duration time) {
  return absl::FormatDuration(
      absl::Trunc(std::max(time, absl::ZeroDuration()), absl::Milliseconds(1)));
}

}  // namespace

ProgramPlayer::ProgramPlayer(ProgramSetup setup, const absl::Status& can_play)
    : setup_(std::move(setup)), start_status_(can_play), clock_(setup_.rules.clock()) {
  if (!can_play.ok()) return;
  auto started = ChildProcess::Start(setup_.command, setup_.log_file);
  start_status_ = started.status();
  if (started.ok()) process_ = *std::move(started);
}

absl::StatusOr<Choice> ProgramPlayer::Choose(const Turn& turn) {
  if (!start_status_.ok()) return GiveUpAs(start_status_.message());
  if (IsIllegalMove(turn.refused))
    return GiveUpAs(absl::StrCat("made an illegal move: ", turn.refused.message()));
  const TimeControl time = clock_.StartTurn(turn.game.status(), turn.player);
  const int earlier_tries = illegal_tries_;
  turn_limit_ = time.limit();
  process_->BeginExchange();
  const absl::StatusOr<Move> move = Ask(turn, time);
  clock_.EndTurn(TimeCharged());
  time_to_start_ = absl::ZeroDuration();
  if (illegal_tries_ > earlier_tries && setup_.on_illegal_tries)
    RETURN_IF_ERROR(setup_.on_illegal_tries(illegal_tries_));
  if (!move.ok()) return GiveUpAs(move.status().message());
  return *move;
}

absl::StatusOr<std::string> ProgramPlayer::Await(
    absl::FunctionRef<bool(absl::string_view)> is_answer, absl::Duration longest_wait) {
  const Allowances& allowed = setup_.allowances;
  const absl::Duration limit =
      turn_limit_ ? *turn_limit_ + allowed.margin + time_to_start_ : allowed.startup;
  absl::StatusOr<std::string> line =
      process_->AwaitLine(std::min(limit, process_->time_taken() + longest_wait), is_answer);
  if (!absl::IsDeadlineExceeded(line.status())) return line;
  const std::string stated = turn_limit_ ? InMilliseconds(*turn_limit_)
                                         : "--startup is " + InMilliseconds(allowed.startup);
  return absl::DeadlineExceededError(absl::StrCat(line.status().message(), " (", stated, ")"));
}

absl::Duration ProgramPlayer::TimeCharged() const {
  return std::max(process_->time_taken() - time_to_start_, absl::ZeroDuration());
}

absl::Status ProgramPlayer::WithLastWords(const absl::Status& failure) const {
  const absl::string_view words = process_->LastWords().substr(0, kBytesQuoted);
  if (words.empty()) return failure;
  return absl::Status(failure.code(), absl::StrCat(failure.message(), "; it last said \"",
                                                   formats::Printable(words), "\""));
}

Choice ProgramPlayer::GiveUpAs(absl::string_view why) {
  if (process_) process_->log().Note(why);
  return GiveUp{formats::Printable(why)};
}

}  // namespace tictactoe::players
