#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "absl/strings/match.h"

namespace tictactoe::test {
namespace {

std::vector<char*> Pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void Redirect(int descriptor, const char* file, int flags) {
  dup2(open(file, flags | O_CLOEXEC, 0600), descriptor);
}

}  // namespace

Process::Process(const Command& command) {
  folder_.Write("stdin", command.input);
  std::vector<std::string> environment = command.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto is = [entry](const char* prefix) { return absl::StartsWith(*entry, prefix); };
    if (!is("TICTACTOE_") && !is("NO_COLOR=") && !is("GRPC_DEFAULT_SSL_"))
      environment.emplace_back(*entry);
  }
  const std::vector<char*> argv = Pointers(command.arguments);
  const std::vector<char*> envp = Pointers(environment);
  const std::string folder = folder_.path();

  // vfork runs no fork handlers, which a process with gRPC's threads in it can't afford.
  pid_ = vfork();
  if (pid_ < 0) throw std::runtime_error("can't start " + command.arguments[0]);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (chdir(folder.c_str()) != 0) _exit(126);
  Redirect(STDIN_FILENO, "stdin", O_RDONLY);
  Redirect(STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT);
  Redirect(STDERR_FILENO, "stderr", O_WRONLY | O_CREAT);
  execvpe(argv[0], argv.data(), envp.data());
  _exit(127);
}

Process::~Process() {
  Signal(SIGKILL);
  Wait();
}

void Process::Signal(int signal) {
  if (Running()) kill(pid_, signal);
}

bool Process::Running() {
  Reap(WNOHANG);
  return !exit_status_;
}

int Process::Wait() {
  while (!exit_status_) Reap(0);
  return *exit_status_;
}

void Process::Reap(int options) {
  int status = 0;
  if (exit_status_ || waitpid(pid_, &status, options) != pid_) return;
  exit_status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Finished RunToEnd(const Command& command) {
  Process process(command);
  const int exit_status = process.Wait();
  return {exit_status, process.output(), process.errors()};
}

bool IsStopped(pid_t pid) {
  return ReadFile("/proc/" + std::to_string(pid) + "/status").find("(stopped)") !=
         std::string::npos;
}

std::string BuiltProgram(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

}  // namespace tictactoe::test
