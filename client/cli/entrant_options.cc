#include "client/cli/entrant_options.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_split.h"
#include "client/cli/options.h"
#include "client/cli/program_options.h"
#include "client/formats/text.h"

namespace tictactoe::cli {
namespace {

using Entrants = std::vector<match::Entrant>;
using Kind = match::Entrant::Kind;

std::pair<std::string, std::string> SplitAtEquals(const std::string& text) {
  return absl::StrSplit(text, absl::MaxSplits('=', 1));
}

// Reads PLAYER=VALUE.
bool Enter(Entrants& entrants, Kind kind, const std::string& text) {
  const auto [name, value] = SplitAtEquals(text);
  const std::optional<match::Entrant> entrant = ParseEntrant(kind, value);
  if (!ParseName(name) || !entrant) return false;
  entrants.emplace_back(*entrant).name = name;
  return true;
}

// No file's name may stop the match, so it is escaped where it isn't text, and cut to fit.
void EnterPythonFile(Entrants& entrants, const std::filesystem::path& file) {
  const std::string name = formats::Printable(file.stem().string());
  entrants.push_back({.name = std::string(formats::CutUtf8(name, match::kMaxNameBytes)),
                      .kind = Kind::kPython,
                      .command = {{file.string()}}});
}

// Reads FOLDER, PLAYER=FILE or FILE.
bool EnterPython(Entrants& entrants, const std::string& text) {
  std::error_code error;
  if (!std::filesystem::is_directory(text, error)) {
    if (absl::StrContains(text, '=')) return Enter(entrants, Kind::kPython, text);
    if (!std::filesystem::exists(text, error))
      throw CLI::ValidationError("--python: there is no file or folder " + text);
    EnterPythonFile(entrants, text);
    return true;
  }
  const size_t earlier = entrants.size();
  for (const auto& entry : std::filesystem::directory_iterator(text, error)) {
    // Editors and macOS leave hidden files such as ._ada.py.
    const std::string name = entry.path().filename();
    if (name.ends_with(".py") && !name.starts_with(".") && name != "__init__.py" &&
        !entry.is_directory(error))
      EnterPythonFile(entrants, entry.path());
  }
  if (entrants.size() > earlier) return true;
  throw CLI::ValidationError("--python: " + text + ": " +
                             (error ? error.message() : "there is no .py file directly in it"));
}

// Reads PLAYER=FOLDER.
bool SetFolder(Entrants& entrants, const std::string& text) {
  const auto [name, folder] = SplitAtEquals(text);
  const auto entrant = std::ranges::find(entrants, name, &match::Entrant::name);
  if (entrant == entrants.end() || entrant->command.words.empty() || folder.empty()) return false;
  entrant->command.folder = folder;
  return true;
}

}  // namespace

void AddEntrantOptions(CLI::App& command, Entrants& entrants) {
  const auto add = [&](const char* name, const char* form, auto read, const char* help) {
    AddOption(command, name, read, help)->type_name(form)->take_all();
  };
  const auto enter = [&](Kind kind) { return std::bind_front(Enter, std::ref(entrants), kind); };
  add("--python", "FOLDER|PLAYER=FILE", std::bind_front(EnterPython, std::ref(entrants)),
      "A Python function, or each .py file in a folder");
  add("--agent", "PLAYER=COMMAND", enter(Kind::kAgent), "A program that reads and prints JSON");
  add("--engine", "PLAYER=COMMAND", enter(Kind::kEngine), "A Gomocup engine");
  add("--bot", "PLAYER=LEVEL", enter(Kind::kBot), "The server's bot: random, easy, medium or best");
  add("--remote", "PLAYER", enter(Kind::kRemote), "One who plays through a player key");
  // CLI11 reads options in the order in which they were added, so the entrants are known by now.
  add("--dir", "PLAYER=FOLDER", std::bind_front(SetFolder, std::ref(entrants)),
      "Where an entrant's program runs; by default here, or in a Python file's folder");
}

}  // namespace tictactoe::cli
