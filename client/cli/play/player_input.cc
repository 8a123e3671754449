#include "client/cli/play/player_input.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <vector>

#include "absl/strings/ascii.h"
#include "client/formats/notation/words.h"
#include "client/formats/read/native.h"
#include "client/formats/text.h"

namespace tictactoe::cli {
namespace {

// The rest of a longer line is dropped.
constexpr size_t kMaxLineBytes = 4096;

}  // namespace

bool InputLines::HasLineOrEnd() const { return ended_ || unread_.find('\n') != std::string::npos; }

bool InputLines::Wait(std::chrono::milliseconds timeout) {
  if (HasLineOrEnd()) return true;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, static_cast<int>(timeout.count())) <= 0) return false;
  std::array<char, kMaxLineBytes> block;
  const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
  if (size > 0) {
    unread_.resize(std::min(unread_.size(), kMaxLineBytes));
    unread_.append(block.data(), size);
  } else {
    ended_ = size == 0 || (errno != EINTR && errno != EAGAIN);
  }
  return HasLineOrEnd();
}

std::optional<std::string> InputLines::Take() {
  if (unread_.empty()) return std::nullopt;
  std::string line = Peek();
  unread_.erase(0, line.size() + 1);
  absl::StripTrailingAsciiWhitespace(&line);
  return line;
}

TypedLine ParseTypedLine(const std::string& line, bool gravity) {
  using enum TypedLine::Kind;
  const std::string text = absl::AsciiStrToLower(
      absl::StripAsciiWhitespace(formats::WithoutComment(formats::Normalize(line))));
  if (text.empty()) return {kBlank};
  if (text == "draw") return {kDraw};
  if (text == "undo") return {kUndo};
  if (text == "yes" || text == "y") return {kYes};
  if (text == "no" || text == "n") return {kNo};
  if (text == "hint") return {kHint};
  if (text == "resign") return {kResign};
  if (text == "quit" || text == "q" || text == "exit") return {kQuit};
  if (text == "help" || text == "?") return {kHelp};

  std::vector<formats::Record> games(1);
  const std::string statement = gravity && formats::IsInteger(text) ? "drop " + text : text;
  if (!formats::ReadNativeLine(1, statement, games).ok() || games[0].steps.size() != 1)
    return {kUnknown};
  const auto* move = std::get_if<formats::Move>(&games[0].steps[0].action);
  return move ? TypedLine{kMove, *move} : TypedLine{kUnknown};
}

}  // namespace tictactoe::cli
