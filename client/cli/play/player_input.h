#pragma once

// What a player types during `play`.

#include <chrono>
#include <optional>
#include <string>

#include "client/formats/record.h"

namespace tictactoe::cli {

// The lines of standard input, which unlike std::cin's can be waited for with a limit.
class InputLines {
 public:
  // Whether Take has an answer, waiting about this long for one at most.
  bool Wait(std::chrono::milliseconds timeout);

  // After Wait has said so: the next line, or nothing at the end of input.
  std::optional<std::string> Take();
  // The same line, which is left for Take. Empty at the end of input.
  std::string Peek() const { return unread_.substr(0, unread_.find('\n')); }

 private:
  bool HasLineOrEnd() const;

  std::string unread_;
  bool ended_ = false;
};

struct TypedLine {
  enum class Kind {
    kBlank,
    kMove,
    kDraw,
    kUndo,
    kYes,
    kNo,
    kHint,
    kResign,
    kQuit,
    kHelp,
    kUnknown
  };
  Kind kind = Kind::kUnknown;
  formats::Move move;  // For kMove.
};

// A word, or a move as a script would have it. With gravity, a lone number is a column.
TypedLine ParseTypedLine(const std::string& line, bool gravity);

}  // namespace tictactoe::cli
