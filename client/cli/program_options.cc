#include "client/cli/program_options.h"

#include <filesystem>

#include "client/cli/options.h"

namespace tictactoe::cli {
namespace {

std::optional<int> ParseCount(const std::string& text) {
  const std::optional<int> count = ParseInteger(text);
  return count >= 0 ? count : std::nullopt;
}

}  // namespace

void AddProgramOptions(CLI::App& command, match::ProgramOptions& options) {
  AddFile(command, "--logs", options.log_folder,
          "Where to keep all that each program is sent and prints")
      ->type_name("FOLDER");
  AddOption(command, "--illegal-tries", options.allowances.illegal_tries, ParseCount,
            "How often in a game an agent or function that names an illegal cell is asked again; "
            "by default 0")
      ->type_name("N");
  AddOption(command, "--startup", options.allowances.startup, ParseDuration,
            "A program's time to start; by default 10s")
      ->type_name("TIME");
  AddOption(command, "--margin", options.allowances.margin, ParseDuration,
            "The overrun that is let pass; by default 1s")
      ->type_name("TIME");
}

std::optional<match::Entrant> ParseEntrant(match::Entrant::Kind kind, const std::string& text) {
  using enum match::Entrant::Kind;
  match::Entrant entrant{.kind = kind};
  if (kind == kBot) {
    const std::optional<v1::BotLevel> level = ParseChoice(kLevels, text);
    if (!level) return std::nullopt;
    entrant.level = *level;
  } else if (kind == kPython) {
    if (text.empty()) return std::nullopt;
    entrant.command.words = {text};
  } else if (kind == kEngine || kind == kAgent) {
    const std::optional<std::vector<std::string>> words = players::SplitCommand(text);
    if (!words) return std::nullopt;
    entrant.command.words = *words;
  } else if (!text.empty()) {
    return std::nullopt;
  }
  return entrant;
}

absl::Status MakeFolder(const std::string& folder) {
  std::error_code error;
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  return error ? absl::InvalidArgumentError(folder + ": " + error.message()) : absl::OkStatus();
}

}  // namespace tictactoe::cli
