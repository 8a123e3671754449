#include "client/players/command.h"

#include <unistd.h>

#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace tictactoe::players {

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

absl::StatusOr<std::string> FindProgram(const Command& command) {
  std::error_code ignored;
  if (!command.folder.empty() && !std::filesystem::is_directory(command.folder, ignored))
    return CantStart("there is no folder " + command.folder);
  const std::string& name = command.words.front();
  std::vector<std::string> folders = {command.folder, ""};
  if (!absl::StrContains(name, '/')) {
    const char* path = std::getenv("PATH");
    folders = absl::StrSplit(path != nullptr ? path : "/usr/bin:/bin", ':');
  }
  std::string why = "No such file: ";
  for (const std::filesystem::path folder : folders) {
    const std::filesystem::path program = std::filesystem::absolute(folder / name, ignored);
    if (!std::filesystem::is_regular_file(program, ignored)) continue;
    if (access(program.c_str(), X_OK) == 0) return program.string();
    why = "Not executable: ";
  }
  return CantStart(why + name);
}

absl::Status CantStart(absl::string_view why) {
  return absl::UnavailableError(absl::StrCat("can't be started: ", why));
}

}  // namespace tictactoe::players
