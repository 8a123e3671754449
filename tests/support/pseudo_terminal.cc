#include "tests/support/pseudo_terminal.h"

#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace tictactoe::test {
namespace {

std::vector<char*> Pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& each : strings) pointers.push_back(each.data());
  pointers.push_back(nullptr);
  return pointers;
}

// One line of a screen. Nothing that is tested moves the cursor to another.
struct Line {
  void Control(char command, size_t count) {
    text.resize(std::max(text.size(), column), ' ');
    if (command == 'K')
      text.erase(column);
    else if (command == 'P')
      text.erase(column, count);
    else if (command == '@')
      text.insert(column, count, ' ');
    else if (command == 'G')
      column = count - 1;
    else if (command == 'C')
      column += count;
    else if (command == 'D')
      column -= std::min(column, count);
    else if (command != 'h' && command != 'l')
      throw std::runtime_error(absl::StrCat("unknown control ", std::string(1, command)));
    if (command == 'h' || command == 'l') inserts = count == 4 && command == 'h';
  }

  void Print(char c) {
    text.resize(std::max(text.size(), column), ' ');
    text.replace(column++, inserts ? 0 : 1, 1, c);
  }

  std::string text;
  size_t column = 0;
  bool inserts = false;
};

}  // namespace

PseudoTerminal::PseudoTerminal(const Command& command) {
  Command copy = command;
  copy.environment.insert(copy.environment.end(), {"TERM=xterm", "NO_COLOR=1", "TZ=UTC"});
  const std::vector<char*> arguments = Pointers(copy.arguments),
                           environment = Pointers(copy.environment);
  const winsize size{.ws_row = 40, .ws_col = 80};
  pid_ = forkpty(&terminal_, nullptr, nullptr, &size);
  if (pid_ < 0) throw std::runtime_error("there is no pseudo-terminal");
  if (pid_ > 0) return;
  std::signal(SIGINT, SIG_DFL);  // Tests that run in the background ignore it.
  execve(arguments[0], arguments.data(), environment.data());
  _exit(127);
}

PseudoTerminal::~PseudoTerminal() {
  if (pid_ != 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
  close(terminal_);
}

void PseudoTerminal::Type(const std::string& keys) {
  if (write(terminal_, keys.data(), keys.size()) != std::ssize(keys))
    throw std::runtime_error("can't type");
}

bool PseudoTerminal::Shows(const std::string& ending) {
  while (!Screen().ends_with(ending)) {
    if (!ReadMore()) return false;
  }
  return true;
}

std::string PseudoTerminal::Finish() {
  while (ReadMore()) continue;
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  const int exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return Screen() + (exit_status == 0 ? "" : absl::StrCat("[exit ", exit_status, "]\n"));
}

bool PseudoTerminal::InLineMode() const {
  termios modes{};
  return tcgetattr(terminal_, &modes) == 0 && (modes.c_lflag & ICANON) != 0 &&
         (modes.c_lflag & ECHO) != 0;
}

bool PseudoTerminal::ReadMore() {
  char bytes[4096];
  const ssize_t size = read(terminal_, bytes, sizeof(bytes));
  if (size > 0) printed_.append(bytes, size);
  return size > 0;
}

std::string PseudoTerminal::Screen() const {
  std::string screen;
  Line line;
  for (size_t at = 0; at < printed_.size(); ++at) {
    const char c = printed_[at];
    if (c == '\x1b') {
      const size_t end = printed_.find_first_not_of("0123456789", at + 2);
      if (end == std::string::npos) break;
      line.Control(printed_[end], end == at + 2 ? 1 : std::stoul(printed_.substr(at + 2)));
      at = end;
    } else if (c == '\n') {
      absl::StrAppend(&screen, absl::StripTrailingAsciiWhitespace(std::exchange(line, {}).text),
                      "\n");
    } else if (c == '\r' || c == '\b') {
      line.Control('D', c == '\b' ? 1 : line.column);
    } else {
      line.Print(c);
    }
  }
  return absl::StrCat(screen, absl::StripTrailingAsciiWhitespace(line.text));
}

}  // namespace tictactoe::test
