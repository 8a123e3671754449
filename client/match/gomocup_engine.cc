#include "client/match/gomocup_engine.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "client/formats/text.h"

namespace tictactoe::match {
namespace {

constexpr absl::Duration kTimeToStart = absl::Seconds(10);
// For the pipes and the scheduler. Past this, an engine has overrun.
constexpr absl::Duration kTolerance = absl::Milliseconds(250);
// An error may come with no line end, from an engine that then waits.
constexpr absl::Duration kTimeToEndError = absl::Milliseconds(100);
constexpr size_t kBytesQuoted = 100;

bool IsError(absl::string_view line) { return absl::StartsWith(line, "ERROR"); }

std::string Info(absl::string_view key, int64_t value) {
  return absl::StrCat("INFO ", key, " ", value, "\r\n");
}

// Never 0, which some engines take for no limit.
int64_t Milliseconds(absl::Duration time) {
  return std::clamp<int64_t>(absl::ToInt64Milliseconds(time), 1, INT32_MAX);
}

}  // namespace

std::optional<v1::Cell> ParseGomocupCell(absl::string_view line) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(line, absl::MaxSplits(',', 1));
  int col = 0, row = 0;
  if (!absl::SimpleAtoi(parts.first, &col) || !absl::SimpleAtoi(parts.second, &row))
    return std::nullopt;
  v1::Cell cell;
  cell.set_row(row);
  cell.set_col(col);
  return cell;
}

absl::Status CheckGomocupRules(const v1::Rules& rules) {
  if (rules.win_length() == 5 && !rules.gravity()) return absl::OkStatus();
  return absl::FailedPreconditionError("can play only five in a row, without gravity");
}

absl::StatusOr<std::unique_ptr<GomocupEngine>> GomocupEngine::Start(
    const std::vector<std::string>& command, const v1::Rules& rules) {
  if (absl::Status playable = CheckGomocupRules(rules); !playable.ok()) return playable;
  absl::StatusOr<std::unique_ptr<ChildProcess>> process = ChildProcess::Start(command);
  if (!process.ok()) return process.status();
  std::unique_ptr<GomocupEngine> engine(
      new GomocupEngine(*std::move(process), rules.renju() ? 4 : rules.exact_length()));
  const std::string start = rules.rows() == rules.cols()
                                ? absl::StrCat("START ", rules.rows())
                                : absl::StrCat("RECTSTART ", rules.cols(), ",", rules.rows());
  const auto is_answer = [](absl::string_view line) {
    return line == "OK" || absl::StartsWith(line, "OK ") || absl::StartsWith(line, "UNKNOWN");
  };
  const absl::StatusOr<std::string> answer = engine->Ask(start + "\r\n", kTimeToStart, is_answer);
  if (!answer.ok())
    return absl::Status(answer.status().code(),
                        absl::StrCat("was sent ", start, ", and ", answer.status().message()));
  if (!answer->starts_with("OK")) return absl::FailedPreconditionError("doesn't know " + start);
  return engine;
}

GomocupEngine::~GomocupEngine() { process_->Write("END\r\n", absl::Now()); }

absl::StatusOr<v1::Cell> GomocupEngine::Choose(const std::vector<v1::PlayedMove>& marks, int player,
                                               const TimeControl& time) {
  const absl::Duration limit = std::min(time.for_move, time.left);
  // INFO goes only here: one engine crashes on it before START, and one stops thinking for it.
  std::string lines;
  if (own_move_number_ == 0)
    lines = Info("rule", rule_) + Info("timeout_match", time.for_game < absl::InfiniteDuration()
                                                            ? Milliseconds(time.for_game)
                                                            : 0);
  absl::StrAppend(&lines, Info("timeout_turn", Milliseconds(limit)),
                  Info("time_left", Milliseconds(time.left)), PositionCommand(marks, player));
  const absl::StatusOr<std::string> answer =
      Ask(lines, limit + kTolerance,
          [](absl::string_view line) { return ParseGomocupCell(line).has_value(); });
  if (!answer.ok()) return answer.status();
  own_move_number_ = marks.empty() ? 1 : marks.back().move_number() + 1;
  return ParseGomocupCell(*answer).value_or(v1::Cell());
}

std::string GomocupEngine::PositionCommand(const std::vector<v1::PlayedMove>& marks,
                                           int player) const {
  if (marks.empty() && own_move_number_ == 0) return "BEGIN\r\n";
  const auto cell = [](const v1::PlayedMove& mark) {
    return absl::StrCat(mark.col(), ",", mark.row());
  };
  // Anything but one reply to its own last move, such as a take-back, needs the whole board.
  const bool follows_on = marks.size() > 1 && marks.back().move_number() == own_move_number_ + 1 &&
                          marks[marks.size() - 2].move_number() == own_move_number_;
  if (follows_on || (marks.size() == 1 && own_move_number_ == 0))
    return "TURN " + cell(marks.back()) + "\r\n";
  std::string lines = own_move_number_ == 0 ? "BOARD\r\n" : "RESTART\r\nBOARD\r\n";
  for (const v1::PlayedMove& mark : marks)
    absl::StrAppend(&lines, cell(mark), mark.player() == player ? ",1" : ",2", "\r\n");
  return lines + "DONE\r\n";
}

absl::StatusOr<std::string> GomocupEngine::Ask(const std::string& lines, absl::Duration limit,
                                               bool (*is_answer)(absl::string_view)) {
  const absl::Time deadline = absl::Now() + limit;
  process_->ResetFloodLimit();
  process_->Write(lines, deadline);
  std::string said;
  absl::Status failure;
  while (failure.ok()) {
    absl::StatusOr<std::string> line =
        process_->ReadLine(std::min(deadline, absl::Now() + kTimeToEndError));
    if (line.ok() && is_answer(*line)) return line;
    if (line.ok() || !process_->unfinished_line().empty())
      said = line.value_or(std::string(process_->unfinished_line()));
    if (IsError(said))
      failure = absl::FailedPreconditionError("refused");
    else if (!line.ok() && !absl::IsDeadlineExceeded(line.status()))
      failure = line.status();
    else if (absl::Now() > deadline)
      failure = absl::DeadlineExceededError("gave no answer in time");
  }
  if (!IsError(said) && !process_->last_errors().empty())
    said = std::string(absl::StripAsciiWhitespace(process_->last_errors()));
  if (said.empty()) return failure;
  return absl::Status(failure.code(),
                      absl::StrCat(failure.message(), "; it last said \"",
                                   formats::Printable(said.substr(0, kBytesQuoted)), "\""));
}

}  // namespace tictactoe::match
