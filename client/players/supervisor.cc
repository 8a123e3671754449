#include "client/players/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>
#include <mutex>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/lib/status_macros.h"

namespace tictactoe::players {
namespace {

// Each program takes five descriptors with its log, and the usual soft limit is only 1,024.
constexpr rlim_t kDescriptorsWanted = 8192;
// In the supervisor, the socket follows the program's three standard streams.
constexpr int kSocket = 3;
// A child whose fork spans both a SIGSTOP to its group and the SIGCONT gets only the first from
// Linux, and would never run. So a SIGCONT is repeated this often, until the next SIGSTOP.
constexpr int kContinueEveryMs = 10;

// All that a fork needs, made beforehand. The fork of a process with threads may not allocate.
struct Launch {
  std::string program;
  std::string folder;
  std::vector<char*> arguments;    // Ends with a null pointer.
  std::vector<char*> environment;  // Likewise.
  std::array<int, 4> descriptors;  // To become the standard streams and kSocket.
};

void SendInt(int socket, int value) { std::ignore = write(socket, &value, sizeof(value)); }

// Nothing if the other end is closed.
std::optional<int> ReceiveInt(int socket) {
  int value = 0;
  if (TEMP_FAILURE_RETRY(read(socket, &value, sizeof(value))) <= 0) return std::nullopt;
  return value;
}

sigset_t SignalSet(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

// The functions from here to Supervise run in the supervisor.

// Starts the program as the leader of a new process group, and reports whether that worked.
pid_t ForkProgram(const Launch& launch) {
  // A successful exec closes this pipe, and a failed one writes its errno there.
  int failure[2] = {-1, -1};
  const pid_t pid = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
  if (pid == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    // Until now it was in the terminal's group. A Ctrl-Z from then would stop it where `fg` can't
    // reach it, and a Ctrl-C would pass for a crash.
    const sigset_t from_terminal = SignalSet({SIGTSTP, SIGINT, SIGQUIT, SIGHUP});
    for (const timespec no_wait{}; sigtimedwait(&from_terminal, nullptr, &no_wait) > 0;) {
    }
    const sigset_t none = SignalSet({});
    sigprocmask(SIG_SETMASK, &none, nullptr);
    close(kSocket);
    if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0)
      execvpe(launch.program.c_str(), launch.arguments.data(), launch.environment.data());
    SendInt(failure[1], errno);
    _exit(EXIT_FAILURE);
  }
  const int fork_error = errno;
  for (const int unused : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, failure[1]}) close(unused);
  SendInt(kSocket, pid < 0 ? fork_error : ReceiveInt(failure[0]).value_or(0));
  return pid;
}

// Ctrl-Z reaches the supervisor, which is in the terminal's process group. The program isn't.
// The SIGTSTP must still be pending. A SIGCONT then cancels it, however early that comes. This
// returns with the program still stopped.
void SuspendWith(pid_t program) {
  kill(-program, SIGSTOP);
  const sigset_t suspend = SignalSet({SIGTSTP});
  sigprocmask(SIG_UNBLOCK, &suspend, nullptr);
  sigprocmask(SIG_BLOCK, &suspend, nullptr);
}

// Passes signals on until the program ends, which it reports, or the socket is closed.
void WaitForEnd(pid_t program) {
  const auto event_of = [](int signal) {
    const sigset_t set = SignalSet({signal});
    return pollfd{signalfd(-1, &set, 0), POLLIN};
  };
  pollfd events[] = {{kSocket, POLLIN}, event_of(SIGCHLD), event_of(SIGTSTP)};
  int wanted = 0;  // SIGSTOP or SIGCONT, once the program has been stopped at all.
  while (poll(events, std::size(events), wanted == SIGCONT ? kContinueEveryMs : -1) >= 0) {
    if (events[0].revents != 0) {
      const std::optional<int> signal = ReceiveInt(kSocket);
      if (!signal) return;
      kill(-program, *signal);
      if (*signal == SIGSTOP || *signal == SIGCONT) wanted = *signal;
      continue;
    }
    if (events[2].revents != 0) {
      SuspendWith(program);
      if (wanted != SIGSTOP) wanted = SIGCONT;
    }
    if (wanted == SIGCONT) kill(-program, SIGCONT);
    if (events[1].revents == 0) continue;
    signalfd_siginfo caught{};
    std::ignore = read(events[1].fd, &caught, sizeof(caught));
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == program) return SendInt(kSocket, status);
    }
  }
}

// Returns true if it killed any. Their own children then become the supervisor's.
bool KillChildren() {
  std::array<char, 4096> list{};  // Ids, each followed by a space. The next call gets any others.
  const int file = open("/proc/thread-self/children", O_RDONLY);
  std::ignore = read(file, list.data(), list.size() - 1);
  close(file);
  bool killed = false;
  for (const char* id = list.data(); const char* end = std::strchr(id, ' '); id = end + 1) {
    pid_t child = 0;
    std::from_chars(id, end, child);
    if (child > 0 && kill(child, SIGKILL) == 0) killed = true;
  }
  return killed;
}

[[noreturn]] void Supervise(const Launch& launch) {
  // Ctrl-C must not end the program while the runner could still take that for a crash.
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (int target = 0; target <= kSocket; ++target) dup2(launch.descriptors[target], target);
  closefrom(kSocket + 1);

  if (const pid_t program = ForkProgram(launch); program > 0) {
    WaitForEnd(program);
    kill(-program, SIGKILL);
  }
  while (KillChildren()) wait(nullptr);
  // Closing the socket with a signal unread would reset it, and hide the program's wait status.
  while (ReceiveInt(kSocket)) {
  }
  _exit(EXIT_SUCCESS);
}

void PrepareForPrograms() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = std::max(files.rlim_cur, std::min(files.rlim_max, kDescriptorsWanted));
    setrlimit(RLIMIT_NOFILE, &files);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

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

}  // namespace

absl::StatusOr<std::unique_ptr<Supervisor>> Supervisor::Start(Command command) {
  static std::once_flag once;
  std::call_once(once, PrepareForPrograms);
  Launch launch{.folder = command.folder, .environment = EnvironmentWithoutSecrets()};
  ASSIGN_OR_RETURN(launch.program, FindProgram(command));
  // Some programs find their own files by their first argument, from whichever folder they run in.
  command.words.front() = launch.program;
  for (std::string& word : command.words) launch.arguments.push_back(word.data());
  launch.arguments.push_back(nullptr);

  int input[] = {-1, -1}, output[] = {-1, -1}, errors[] = {-1, -1}, sockets[] = {-1, -1};
  const bool connected = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 &&
                         pipe2(errors, O_CLOEXEC) == 0 &&
                         socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0;
  launch.descriptors = {input[0], output[1], errors[1], sockets[1]};
  const pid_t pid = connected ? fork() : -1;
  if (pid == 0) Supervise(launch);
  int error = pid < 0 ? errno : 0;

  std::unique_ptr<Supervisor> supervisor(new Supervisor);
  supervisor->pid_ = pid;
  supervisor->pipes_ = {input[1], output[0], errors[0]};
  supervisor->socket_ = sockets[0];
  for (const int theirs : launch.descriptors) close(theirs);
  if (pid > 0) error = ReceiveInt(sockets[0]).value_or(0);
  if (error == ENOENT) return CantStart("the interpreter in its #! line is missing, or ends in CR");
  if (error != 0) return CantStart(std::generic_category().message(error));
  fcntl(input[1], F_SETFL, O_NONBLOCK);
  return supervisor;
}

Supervisor::~Supervisor() {
  shutdown(socket_, SHUT_RDWR);
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
  close(socket_);
  for (const int descriptor : pipes_) close(descriptor);
}

void Supervisor::ClosePipe(int stream) { close(std::exchange(pipes_[stream], -1)); }

void Supervisor::Signal(int signal) const { SendInt(socket_, signal); }

std::string Supervisor::ReadEnding() const {
  // A supervisor that is killed takes its program with it.
  const int status = ReceiveInt(socket_).value_or(W_EXITCODE(0, SIGKILL));
  return WIFEXITED(status) ? absl::StrCat("exited with status ", WEXITSTATUS(status))
                           : absl::StrCat("crashed with signal ", WTERMSIG(status));
}

}  // namespace tictactoe::players
