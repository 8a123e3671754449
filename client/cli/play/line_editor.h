#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

struct editline;
struct history;

namespace tictactoe::cli {

// Reads lines at a terminal, with editing and a history of this run's lines.
class LineEditor {
 public:
  // Reading stops, within a few milliseconds, when `interrupted` says so.
  explicit LineEditor(std::function<bool()> interrupted);

  // Nothing if it was interrupted, or the input has ended. The next call goes on with what was
  // typed.
  std::optional<std::string> Read(const std::string& prompt);
  bool ended() const { return ended_; }

 private:
  static LineEditor& Of(editline* editor);
  int ReadCharacter(wchar_t& character);

  const std::function<bool()> interrupted_;
  const std::unique_ptr<struct history, void (*)(struct history*)> history_;
  const std::unique_ptr<editline, void (*)(editline*)> editor_;
  std::string prompt_;
  std::optional<std::string> unfinished_;
  bool ended_ = false;
};

}  // namespace tictactoe::cli
