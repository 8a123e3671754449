#include "client/cli/play/line_editor.h"

#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <clocale>
#include <cwchar>

#include "absl/strings/ascii.h"

namespace tictactoe::cli {
namespace {

constexpr int kLinesRemembered = 100;
constexpr int kPollMs = 20;

EditLine* NewEditor() {
  std::setlocale(LC_CTYPE, "");
  return el_init("tictactoe", stdin, stdout, stderr);
}

}  // namespace

LineEditor::LineEditor(std::function<bool()> interrupted)
    : interrupted_(std::move(interrupted)),
      history_(history_init(), history_end),
      editor_(NewEditor(), el_end) {
  HistEvent ignored;
  history(history_.get(), &ignored, H_SETSIZE, kLinesRemembered);
  EditLine* editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_HIST, history, history_.get());
  el_set(
      editor, EL_PROMPT, +[](EditLine* self) { return Of(self).prompt_.data(); });
  el_set(
      editor, EL_GETCFN,
      +[](EditLine* self, wchar_t* character) { return Of(self).ReadCharacter(*character); });
  el_source(editor, nullptr);
}

std::optional<std::string> LineEditor::Read(const std::string& prompt) {
  prompt_ = prompt;
  if (unfinished_ && !unfinished_->empty()) el_push(editor_.get(), unfinished_->c_str());
  unfinished_.reset();
  el_resize(editor_.get());
  // libedit would do this after the prompt, and the terminal would echo a quick key twice.
  el_set(editor_.get(), EL_PREP_TERM, 1);
  int size = 0;
  const char* typed = el_gets(editor_.get(), &size);
  ended_ = typed == nullptr && !unfinished_;
  if (typed == nullptr || unfinished_) return std::nullopt;
  const std::string line(absl::StripTrailingAsciiWhitespace(typed));
  HistEvent ignored;
  if (!line.empty()) history(history_.get(), &ignored, H_ENTER, line.c_str());
  return line;
}

LineEditor& LineEditor::Of(EditLine* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<LineEditor*>(self);
}

// As libedit wants it: 1 for a character, and otherwise 0 or less.
int LineEditor::ReadCharacter(wchar_t& character) {
  std::mbstate_t state{};
  while (!interrupted_()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, kPollMs) <= 0) continue;
    char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) return 0;
    const size_t used = std::mbrtowc(&character, &byte, 1, &state);
    if (used <= 1) return 1;
    if (used == static_cast<size_t>(-1)) state = {};
  }
  const LineInfo* line = el_line(editor_.get());
  unfinished_.emplace(line->buffer, line->lastchar);
  return -1;
}

}  // namespace tictactoe::cli
