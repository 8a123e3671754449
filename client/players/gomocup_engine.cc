#include "client/players/gomocup_engine.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tictactoe::players {
namespace {

// What c-gomoku-cli allows. Engines size their tables by it, and nothing enforces it.
constexpr int64_t kMaxMemoryBytes = 350 << 20;
// How long an engine that answers START with an error has to say OK after all.
constexpr absl::Duration kTimeToRecover = absl::Seconds(1);
constexpr absl::string_view kSuggest = "SUGGEST ";

std::string Info(absl::string_view key, int64_t value) {
  return absl::StrCat("INFO ", key, " ", value, "\r\n");
}

// Never 0, which some engines take for no limit.
int64_t Milliseconds(absl::Duration time) {
  return std::clamp<int64_t>(absl::ToInt64Milliseconds(time), 1, INT32_MAX);
}

absl::Status CheckGomocupRules(const v1::Rules& rules) {
  if (rules.win_length() == 5 && !rules.gravity()) return absl::OkStatus();
  return absl::FailedPreconditionError("can play only five in a row, without gravity");
}

bool IsOk(absl::string_view line) {
  return absl::EqualsIgnoreCase(line, "OK") || absl::StartsWithIgnoreCase(line, "OK ");
}

bool AnswersStart(absl::string_view line) {
  return IsOk(line) || absl::StartsWith(line, "UNKNOWN");
}

bool IsSuggestion(absl::string_view line) {
  return absl::StartsWithIgnoreCase(line, kSuggest) &&
         ParseGomocupCell(line.substr(kSuggest.size()));
}

bool IsMoveOrSuggestion(absl::string_view line) {
  return ParseGomocupCell(line) || IsSuggestion(line);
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

GomocupEngine::GomocupEngine(const ProgramSetup& setup)
    : ProgramPlayer(setup, CheckGomocupRules(setup.rules)) {
  if (start_status_.ok()) start_status_ = SendStart();
}

GomocupEngine::~GomocupEngine() {
  if (!process_) return;
  // Its input stays open, since some engines spin when that closes.
  process_->Send("END\r\n");
  process_->AwaitExit();
}

absl::Status GomocupEngine::SendStart() {
  const v1::Rules& rules = setup_.rules;
  const std::string start = rules.rows() == rules.cols()
                                ? absl::StrCat("START ", rules.rows())
                                : absl::StrCat("RECTSTART ", rules.cols(), ",", rules.rows());
  process_->Send(start + "\r\n");
  // A refusal may come with no line end, from an engine that then waits. So this waits in steps.
  const auto refuses = [this] { return absl::StartsWith(process_->last_line(), "ERROR"); };
  absl::StatusOr<std::string> answer;
  do {
    answer = Await(AnswersStart, kTimeToRecover);
  } while (absl::IsDeadlineExceeded(answer.status()) && !refuses() &&
           process_->time_taken() < setup_.allowances.startup);
  if (answer.ok())
    return IsOk(*answer) ? absl::OkStatus()
                         : absl::FailedPreconditionError("doesn't know " + start);
  const absl::Status failure =
      refuses() ? absl::FailedPreconditionError("refused") : answer.status();
  return WithLastWords(
      absl::Status(failure.code(), absl::StrCat("was sent ", start, ", and ", failure.message())));
}

absl::StatusOr<Move> GomocupEngine::Ask(const Turn& turn, const TimeControl& time) {
  // INFO goes only here: one engine crashes on it before START, and one stops thinking for it.
  if (known_.empty()) {
    const bool has_total = time.for_game < absl::InfiniteDuration();
    process_->Send(Info("rule", setup_.rules.renju() ? 4 : setup_.rules.exact_length()) +
                   Info("max_memory", kMaxMemoryBytes) +
                   Info("timeout_match", has_total ? Milliseconds(time.for_game) : 0));
  }
  std::vector<std::string> stones;
  for (const v1::PlayedMove& mark : turn.marks)
    stones.push_back(
        absl::StrCat(mark.col(), ",", mark.row(), mark.player() == turn.player ? ",1" : ",2"));
  process_->Send(Info("timeout_turn", Milliseconds(time.limit())) +
                 Info("time_left", Milliseconds(time.left)) + PositionCommand(stones));

  absl::StatusOr<std::string> answer = Await(IsMoveOrSuggestion);
  if (answer.ok() && IsSuggestion(*answer)) {
    process_->Send(absl::StrCat("PLAY ", answer->substr(kSuggest.size()), "\r\n"));
    answer = Await([](absl::string_view line) { return ParseGomocupCell(line).has_value(); });
  }
  if (!answer.ok()) return WithLastWords(answer.status());
  const v1::Cell cell = ParseGomocupCell(*answer).value_or(v1::Cell());
  known_ = std::move(stones);
  known_.push_back(absl::StrCat(cell.col(), ",", cell.row(), ",1"));
  return Move{cell.row(), cell.col()};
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

}  // namespace tictactoe::players
