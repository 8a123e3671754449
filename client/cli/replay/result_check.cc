#include "client/cli/replay/result_check.h"

#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

using formats::End;
using formats::Outcome;

std::optional<End> EndingFor(const formats::Result& result, UnstatedEnding unstated) {
  using enum formats::Result::Reason;
  if (result.outcome == Outcome::kAborted) return End{End::Kind::kAbort};
  if (result.outcome == Outcome::kNoWinner || result.reason == kOnTheBoard) return std::nullopt;
  const bool is_draw = result.outcome == Outcome::kDraw;
  // A game can be drawn off the board only by agreement.
  const bool says_how = result.reason != kNotStated || (is_draw && !result.is_expectation);
  if (!says_how && unstated == UnstatedEnding::kLeaveUnfinished) return std::nullopt;
  if (is_draw) return End{End::Kind::kDraw};
  return End{result.reason == kResignation ? End::Kind::kResignation : End::Kind::kForfeit,
             3 - WinnerOf(result.outcome)};
}

absl::Status CheckOutcome(Outcome expected, const v1::GameStatus& status) {
  if (expected == Outcome::kNoWinner ? status.winner() == 0 : OutcomeOf(status) == expected)
    return absl::OkStatus();
  const std::string wanted = expected == Outcome::kNoWinner ? "no winner"
                             : expected == Outcome::kDraw   ? "a draw"
                             : expected == Outcome::kAborted
                                 ? "an abort"
                                 : MarkOf(WinnerOf(expected)) + " to have won";
  return Refusal(absl::StatusCode::kFailedPrecondition, "EXPECTATION_FAILED", "expected ", wanted,
                 ", but found: ", Describe(status));
}

absl::Status CheckResult(const formats::Result& result, const v1::GameStatus& status) {
  const bool needs_the_board =
      result.is_expectation || result.reason == formats::Result::Reason::kOnTheBoard;
  return IsOver(status) || needs_the_board ? CheckOutcome(result.outcome, status)
                                           : absl::OkStatus();
}

}  // namespace tictactoe::cli
