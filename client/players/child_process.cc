#include "client/players/child_process.h"

#include <poll.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/lib/status_macros.h"

namespace tictactoe::players {
namespace {

constexpr size_t kMaxOutputBytes = 16 << 20;
constexpr size_t kPipeBytes = 64 << 10;  // All that a pipe holds.
constexpr size_t kErrorBytesKept = 64 << 10;
constexpr absl::Duration kTimeToExit = absl::Seconds(1);
// A program is waited for in steps. One that lasts much longer shows that this process was stopped.
constexpr absl::Duration kWaitStep = absl::Milliseconds(20);
constexpr absl::Duration kLongestStepCounted = absl::Milliseconds(40);

// A trace names its error in its first line or its last, depending on the language.
absl::string_view MostTellingLine(absl::string_view errors) {
  absl::string_view last, last_with_error;
  for (const absl::string_view line : absl::StrSplit(errors, '\n', absl::SkipWhitespace())) {
    last = line;
    const std::string lower = absl::AsciiStrToLower(line);
    if (absl::StrContains(lower, "error") || absl::StrContains(lower, "exception") ||
        absl::StrContains(lower, "panic"))
      last_with_error = line;
  }
  return absl::StripAsciiWhitespace(last_with_error.empty() ? last : last_with_error);
}

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(const Command& command,
                                                                  const std::string& log_file) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  if (!log_file.empty()) RETURN_IF_ERROR(child->log_.Open(log_file));
  ASSIGN_OR_RETURN(child->supervisor_, Supervisor::Start(command));
  child->BeginExchange();
  return child;
}

void ChildProcess::BeginExchange() {
  skipped_line_.clear();
  errors_.clear();
  output_bytes_ = 0;
  time_taken_ = absl::ZeroDuration();
  counted_until_ = std::chrono::steady_clock::now();
}

void ChildProcess::Send(absl::string_view bytes) {
  log_.Add(STDIN_FILENO, bytes);
  unsent_.append(bytes.data(), bytes.size());
}

absl::StatusOr<std::string> ChildProcess::AwaitLine(
    absl::Duration limit, absl::FunctionRef<bool(absl::string_view)> is_awaited) {
  // The pipes are read once more after the limit, so that an answer that was in time counts.
  for (bool late = false;;) {
    while (std::optional<std::string> line = TakeLine()) {
      if (is_awaited(*line)) return *std::move(line);
      skipped_line_ = *std::move(line);
    }
    if (!ending_.empty()) return absl::AbortedError(ending_);
    if (output_bytes_ > kMaxOutputBytes) return absl::ResourceExhaustedError("flooded its output");
    if (late) return absl::DeadlineExceededError("gave no answer in time");
    late = time_taken_ >= limit;
    Transfer(std::clamp(limit - time_taken_, absl::ZeroDuration(), kWaitStep));
  }
}

void ChildProcess::AwaitExit() {
  BeginExchange();
  AwaitLine(kTimeToExit, [](absl::string_view) { return false; }).IgnoreError();
}

absl::string_view ChildProcess::last_line() const {
  const absl::string_view unfinished = absl::StripAsciiWhitespace(unread_);
  return unfinished.empty() ? skipped_line_ : unfinished;
}

absl::string_view ChildProcess::LastWords() const {
  // A program that dies says why on standard error. One that lives has probably misspelt its move.
  const absl::string_view error = MostTellingLine(errors_);
  return last_line().empty() || (!ending_.empty() && !error.empty()) ? error : last_line();
}

std::optional<std::string> ChildProcess::TakeLine() {
  while (true) {
    const size_t end = unread_.find_first_of("\r\n", searched_);
    if (end == std::string::npos) break;
    std::string line(absl::StripAsciiWhitespace(absl::string_view(unread_).substr(0, end)));
    unread_.erase(0, end + 1);
    searched_ = 0;
    if (!line.empty()) return line;
  }
  searched_ = unread_.size();
  return std::nullopt;
}

void ChildProcess::Transfer(absl::Duration longest_wait) {
  // The end is polled first, so that no output can arrive unseen between the pipes and it.
  pollfd events[] = {{supervisor_->end_event(), POLLIN},
                     {unsent_.empty() ? -1 : supervisor_->pipe(STDIN_FILENO), POLLOUT},
                     {supervisor_->pipe(STDOUT_FILENO), POLLIN},
                     {supervisor_->pipe(STDERR_FILENO), POLLIN}};
  const auto& [end, input, output, errors] = events;
  const timespec timeout = absl::ToTimespec(longest_wait);
  ppoll(events, std::size(events), &timeout, nullptr);
  const auto now = std::chrono::steady_clock::now();
  time_taken_ +=
      std::min(absl::FromChrono(now - std::exchange(counted_until_, now)), kLongestStepCounted);

  if (input.revents != 0) {
    // What a program will never read is dropped.
    const ssize_t written = write(input.fd, unsent_.data(), unsent_.size());
    unsent_.erase(0, written >= 0 ? written : errno == EAGAIN ? 0 : unsent_.size());
  }
  if (errors.revents != 0) {
    Read(STDERR_FILENO, errors_);
    errors_.erase(0, errors_.size() - std::min(errors_.size(), kErrorBytesKept));
  }
  if (output.revents != 0) output_bytes_ += Read(STDOUT_FILENO, unread_);
  if (end.revents != 0 && output.revents == 0 && errors.revents == 0) {
    ending_ = supervisor_->ReadEnding();
    unread_ += '\n';
  }
}

size_t ChildProcess::Read(int stream, std::string& text) {
  std::array<char, kPipeBytes> block;
  const ssize_t size = read(supervisor_->pipe(stream), block.data(), block.size());
  if (size <= 0) {
    supervisor_->ClosePipe(stream);
    return 0;
  }
  text.append(block.data(), size);
  log_.Add(stream, absl::string_view(block.data(), size));
  return size;
}

}  // namespace tictactoe::players
