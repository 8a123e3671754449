#include "client/players/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"

namespace tictactoe::players {
namespace {

constexpr size_t kMaxOutputBytes = 16 << 20;
constexpr size_t kLongestLine = 4096;  // The rest of a longer one is dropped.
constexpr size_t kErrorBytesKept = 120;
constexpr absl::Duration kTimeToExit = absl::Milliseconds(200);
// A program is waited for in steps. One that lasts much longer shows that this program was stopped.
constexpr absl::Duration kWaitStep = absl::Milliseconds(20);
constexpr absl::Duration kLongestStepCounted = absl::Milliseconds(40);

// Each child leads a process group. A signal handler can read these, where it couldn't take a lock.
std::array<std::atomic<pid_t>, 1024> groups;

void KillAllAndExit(int signal) {
  // Once marked, a place can't be given to a new child.
  for (std::atomic<pid_t>& group : groups) {
    if (const pid_t pid = group.exchange(-1); pid > 0) kill(-pid, SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void SignalAll(int signal) {
  for (const std::atomic<pid_t>& group : groups) {
    if (const pid_t pid = group; pid > 0) kill(-pid, signal);
  }
}

// A terminal's Ctrl-Z reaches only this program's group, and the children must not think on.
void SuspendAll(int) {
  const int saved_errno = errno;
  SignalAll(SIGSTOP);
  std::signal(SIGTSTP, SIG_DFL);
  sigset_t suspend;
  sigemptyset(&suspend);
  sigaddset(&suspend, SIGTSTP);
  pthread_sigmask(SIG_UNBLOCK, &suspend, nullptr);
  std::raise(SIGTSTP);
  std::signal(SIGTSTP, SuspendAll);
  SignalAll(SIGCONT);
  errno = saved_errno;
}

void PrepareForChildren() {
  // Each child takes three descriptors, and the usual soft limit is only 1,024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 4 * groups.size()));
    setrlimit(RLIMIT_NOFILE, &files);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGTSTP, SuspendAll);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, KillAllAndExit) == SIG_IGN && signal == SIGHUP)
      std::signal(signal, SIG_IGN);
  }
}

bool Replace(pid_t from, pid_t to) {
  return std::ranges::any_of(groups, [&](std::atomic<pid_t>& group) {
    pid_t expected = from;
    return group.compare_exchange_strong(expected, to);
  });
}

// Ends with a null pointer.
std::vector<char*> EnvironmentWithoutSecrets() {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const bool ours =
        absl::StartsWith(*variable, "TICTACTOE_") || absl::StartsWith(*variable, "PG");
    if (!ours || absl::StartsWith(*variable, "TICTACTOE_SERVER=")) kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

absl::Status CantStart(int error) {
  return absl::UnavailableError("can't be started: " + std::generic_category().message(error));
}

// The pipes are for standard input, output and error, and to report that the program can't be run.
[[noreturn]] void BecomeChild(char* const* arguments, char* const* environment,
                              const std::array<std::array<int, 2>, 4>& pipes, pid_t parent) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_DFL);
  for (const int stream : {0, 1, 2}) dup2(pipes[stream][stream == 0 ? 0 : 1], stream);
  if (getppid() == parent) execvpe(arguments[0], arguments, environment);
  std::ignore = write(pipes[3][1], &errno, sizeof(errno));
  _exit(EXIT_FAILURE);
}

}  // namespace

std::optional<std::vector<std::string>> SplitCommand(absl::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    const bool separates = quote == 0 && absl::ascii_isspace(c);
    if (!std::exchange(in_word, !separates) && !separates) words.emplace_back();
    if (separates) continue;
    if (quote == 0 ? c == '\'' || c == '"' : c == quote)
      quote = quote == 0 ? c : 0;
    else if (c == '\\' && quote != '\'' && at + 1 < command.size())
      words.back() += command[++at];
    else
      words.back() += c;
  }
  return quote == 0 && !words.empty() ? std::optional(words) : std::nullopt;
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(std::vector<std::string> words) {
  static std::once_flag once;
  std::call_once(once, PrepareForChildren);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const std::vector<char*> environment = EnvironmentWithoutSecrets();
  std::array<std::array<int, 2>, 4> pipes;
  pipes.fill({-1, -1});
  const bool piped = std::ranges::all_of(
      pipes, [](std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; });
  const pid_t parent = getpid(), pid = piped ? fork() : -1;
  if (pid == 0) BecomeChild(arguments.data(), environment.data(), pipes, parent);
  int error = pid < 0 ? errno : 0;

  std::unique_ptr<ChildProcess> child(new ChildProcess);
  child->pid_ = pid;
  child->input_ = pipes[0][1];
  child->output_ = pipes[1][0];
  child->error_output_ = pipes[2][0];
  for (const int theirs : {pipes[0][0], pipes[1][1], pipes[2][1], pipes[3][1]}) close(theirs);
  if (pid > 0) {
    setpgid(pid, pid);
    if (!Replace(0, pid)) error = EAGAIN;
    std::ignore = read(pipes[3][0], &error, sizeof(error));
  }
  close(pipes[3][0]);
  if (error != 0) return CantStart(error);
  fcntl(child->input_, F_SETFL, O_NONBLOCK);
  return child;
}

ChildProcess::~ChildProcess() {
  // Its input stays open until it is dead, since some programs spin when that closes.
  if (pid_ > 0) {
    HowItEnded().IgnoreError();
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);
    Replace(pid_, 0);
    waitpid(pid_, nullptr, 0);
  }
  for (const int descriptor : {input_, output_, error_output_}) close(descriptor);
}

void ChildProcess::BeginExchange() {
  errors_.clear();
  bytes_read_ = 0;
  time_taken_ = absl::ZeroDuration();
  counted_until_ = std::chrono::steady_clock::now();
}

void ChildProcess::Write(absl::string_view bytes, absl::Duration limit) {
  for (pollfd room{input_, POLLOUT}; !bytes.empty() && Poll({&room, 1}, limit);) {
    const ssize_t written = write(input_, bytes.data(), bytes.size());
    if (written < 0 && errno != EAGAIN) return;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

absl::StatusOr<std::string> ChildProcess::ReadLine(absl::Duration limit) {
  for (bool open = true;;) {
    const size_t end = unread_.find_first_of("\r\n");
    if (end != std::string::npos || (!open && !unread_.empty())) {
      std::string line(absl::StripAsciiWhitespace(absl::string_view(unread_).substr(0, end)));
      unread_.erase(0, end == std::string::npos ? end : end + 1);
      if (!line.empty()) return line;
      continue;
    }
    if (!open) return HowItEnded();
    if (bytes_read_ > kMaxOutputBytes) return absl::ResourceExhaustedError("flooded its output");
    unread_.resize(std::min(unread_.size(), kLongestLine));
    pollfd pipes[] = {{error_output_, POLLIN}, {output_, POLLIN}};
    if (!Poll(pipes, limit)) return absl::DeadlineExceededError("gave no answer in time");
    open = ReadFrom(pipes);
  }
}

bool ChildProcess::Poll(absl::Span<pollfd> pipes, absl::Duration limit) {
  while (true) {
    const absl::Duration step = std::clamp(limit - time_taken_, absl::ZeroDuration(), kWaitStep);
    const timespec timeout = absl::ToTimespec(step);
    const int ready = ppoll(pipes.data(), pipes.size(), &timeout, nullptr);
    const auto now = std::chrono::steady_clock::now();
    time_taken_ +=
        std::min(absl::FromChrono(now - std::exchange(counted_until_, now)), kLongestStepCounted);
    if (ready > 0) return true;
    if (ready == 0 && step == absl::ZeroDuration()) return false;
  }
}

bool ChildProcess::ReadFrom(absl::Span<const pollfd> pipes) {
  for (const pollfd& wait : pipes) {
    if (wait.revents == 0) continue;
    std::array<char, kLongestLine> block;
    const ssize_t size = read(wait.fd, block.data(), block.size());
    if (size <= 0 && wait.fd == output_) return false;
    if (size <= 0)
      close(std::exchange(error_output_, -1));
    else
      bytes_read_ += size;
    (wait.fd == output_ ? unread_ : errors_).append(block.data(), std::max<ssize_t>(size, 0));
  }
  errors_.erase(0, errors_.size() - std::min(errors_.size(), kErrorBytesKept));
  return true;
}

// It leaves the process unreaped, so that its id still names its group.
absl::Status ChildProcess::HowItEnded() {
  siginfo_t end{};
  const absl::Time limit = absl::Now() + kTimeToExit;
  while (waitid(P_PID, pid_, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid == 0 &&
         absl::Now() < limit)
    absl::SleepFor(absl::Milliseconds(2));
  if (end.si_pid == 0) return absl::AbortedError("closed its output");
  return absl::AbortedError(absl::StrCat(
      end.si_code == CLD_EXITED ? "exited with status " : "crashed with signal ", end.si_status));
}

}  // namespace tictactoe::players
