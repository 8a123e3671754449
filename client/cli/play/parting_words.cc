#include "client/cli/play/parting_words.h"

#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

namespace tictactoe::cli {
namespace {

constexpr int kSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// It is never freed, since another thread may still be in the handler.
struct Parting {
  std::string words;
  int descriptor;
  termios modes{};
  bool on_terminal = tcgetattr(STDIN_FILENO, &modes) == 0;
};
const Parting* parting = nullptr;

void OnSignal(int signal) {
  if (parting->on_terminal) tcsetattr(STDIN_FILENO, TCSANOW, &parting->modes);
  std::ignore = write(parting->descriptor, parting->words.data(), parting->words.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A signal that the program was started to ignore, as under nohup, stays ignored.
void Handle(void (*handler)(int)) {
  for (const int signal : kSignals) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

PartingWords::PartingWords(const std::string& words, int descriptor) {
  parting = new Parting{std::string("\n").append(words), descriptor};
  Handle(OnSignal);
}

PartingWords::~PartingWords() { Handle(SIG_DFL); }

}  // namespace tictactoe::cli
