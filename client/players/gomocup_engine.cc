#include "client/players/gomocup_engine.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::players {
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
  RETURN_IF_ERROR(CheckGomocupRules(rules));
  ASSIGN_OR_RETURN(std::unique_ptr<ChildProcess> process, ChildProcess::Start(command));
  std::unique_ptr<GomocupEngine> engine(
      new GomocupEngine(std::move(process), rules.renju() ? 4 : rules.exact_length()));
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

GomocupEngine::~GomocupEngine() { process_->Write("END\r\n", absl::ZeroDuration()); }

absl::StatusOr<v1::Cell> GomocupEngine::Choose(const std::vector<v1::PlayedMove>& marks, int player,
                                               const TimeControl& time) {
  const absl::Duration limit = std::min(time.for_move, time.left);
  // INFO goes only here: one engine crashes on it before START, and one stops thinking for it.
  std::string lines;
  if (known_.empty())
    lines = Info("rule", rule_) + Info("timeout_match", time.for_game < absl::InfiniteDuration()
                                                            ? Milliseconds(time.for_game)
                                                            : 0);
  std::vector<std::string> stones;
  for (const v1::PlayedMove& mark : marks)
    stones.push_back(
        absl::StrCat(mark.col(), ",", mark.row(), mark.player() == player ? ",1" : ",2"));
  absl::StrAppend(&lines, Info("timeout_turn", Milliseconds(limit)),
                  Info("time_left", Milliseconds(time.left)), PositionCommand(stones));
  const auto is_cell = [](absl::string_view line) { return ParseGomocupCell(line).has_value(); };
  ASSIGN_OR_RETURN(const std::string answer, Ask(lines, limit + kTolerance, is_cell));
  const v1::Cell cell = ParseGomocupCell(answer).value_or(v1::Cell());
  known_ = std::move(stones);
  known_.push_back(absl::StrCat(cell.col(), ",", cell.row(), ",1"));
  return cell;
}

std::string GomocupEngine::PositionCommand(const std::vector<std::string>& stones) const {
  if (stones.empty() && known_.empty()) return "BEGIN\r\n";
  // Anything but one reply to its own last move, such as a take-back, needs the whole board.
  if (stones.size() == known_.size() + 1 &&
      std::equal(known_.begin(), known_.end(), stones.begin()) && stones.back().ends_with(",2"))
    return absl::StrCat("TURN ", absl::StripSuffix(stones.back(), ",2"), "\r\n");
  std::string lines = known_.empty() ? "BOARD\r\n" : "RESTART\r\nBOARD\r\n";
  for (const std::string& stone : stones) absl::StrAppend(&lines, stone, "\r\n");
  return lines + "DONE\r\n";
}

absl::StatusOr<std::string> GomocupEngine::Ask(const std::string& lines, absl::Duration limit,
                                               bool (*is_answer)(absl::string_view)) {
  process_->BeginExchange();
  process_->Write(lines, limit);
  std::string said;
  absl::Status failure;
  while (failure.ok()) {
    absl::StatusOr<std::string> line =
        process_->ReadLine(std::min(limit, process_->time_taken() + kTimeToEndError));
    if (line.ok() && is_answer(*line)) return line;
    if (line.ok() || !process_->unfinished_line().empty())
      said = line.value_or(std::string(process_->unfinished_line()));
    const bool late = process_->time_taken() >= limit;
    if (IsError(said))
      failure = absl::FailedPreconditionError("refused");
    else if (!line.ok() && (!absl::IsDeadlineExceeded(line.status()) || late))
      failure = line.status();
  }
  // A program that dies says why on standard error.
  if (const absl::string_view errors = absl::StripAsciiWhitespace(process_->last_errors());
      !errors.empty() && (said.empty() || absl::IsAborted(failure)))
    said = std::string(errors.substr(errors.size() - std::min(errors.size(), kBytesQuoted)));
  if (said.empty()) return failure;
  return absl::Status(failure.code(),
                      absl::StrCat(failure.message(), "; it last said \"",
                                   formats::Printable(said.substr(0, kBytesQuoted)), "\""));
}

}  // namespace tictactoe::players
