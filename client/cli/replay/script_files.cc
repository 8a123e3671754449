#include "client/cli/replay/script_files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kExtensions = {".ttt",  ".psq",   ".csv", ".tsv", ".txt",
                                    ".json", ".jsonl", ".sgf", ".pgn"};

absl::Status Unreadable(const std::string& path, absl::string_view why) {
  return absl::InvalidArgumentError(absl::StrCat(path, ": ", why));
}

std::string ExtensionOf(const fs::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

bool IsScript(const fs::directory_entry& entry) {
  std::error_code ignored;
  const std::string extension = ExtensionOf(entry.path());
  // Reading a pipe or a device could block for ever.
  return std::find(kExtensions.begin(), kExtensions.end(), extension) != kExtensions.end() &&
         !entry.is_other(ignored) && !entry.is_directory(ignored);
}

void AddFolder(const fs::path& folder, std::vector<absl::StatusOr<ScriptFile>>& scripts) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    const std::string name = next->path().filename();
    if (!name.starts_with('.') && name != "node_modules") entries.push_back(*next);
  }
  if (error) scripts.emplace_back(Unreadable(folder, error.message()));
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    // Links to folders could form a loop.
    if (entry.is_directory(error) && !entry.is_symlink(error)) {
      AddFolder(entry.path(), scripts);
    } else if (IsScript(entry)) {
      const std::string extension = ExtensionOf(entry.path());
      scripts.emplace_back(ScriptFile{entry.path(), extension.starts_with(".json") ||
                                                        extension == ".sgf" ||
                                                        extension == ".pgn"});
    }
  }
}

}  // namespace

std::vector<absl::StatusOr<ScriptFile>> FindScripts(const std::vector<std::string>& paths) {
  std::vector<absl::StatusOr<ScriptFile>> scripts;
  for (const std::string& path : paths) {
    if (std::error_code ignored; path == "-" || !fs::is_directory(path, ignored)) {
      scripts.emplace_back(ScriptFile{path});
      continue;
    }
    const size_t before = scripts.size();
    AddFolder(path, scripts);
    if (scripts.size() == before) {
      scripts.emplace_back(
          Unreadable(path, "no scripts in this folder (" + absl::StrJoin(kExtensions, " ") + ")"));
    }
  }
  return scripts;
}

absl::StatusOr<std::string> ReadBytes(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return Unreadable(path, std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1 << 16> block;
  // Just past the limit is enough for ReadFile to refuse the file, even an endless one.
  while (bytes.size() <= formats::kMaxFileBytes) {
    const size_t size = std::fread(block.data(), 1, block.size(), file);
    bytes.append(block.data(), size);
    if (size < block.size()) break;
  }
  const int error = std::ferror(file) != 0 ? errno : 0;
  if (file != stdin) std::fclose(file);
  if (error != 0) return Unreadable(path, std::generic_category().message(error));
  return bytes;
}

absl::StatusOr<formats::Contents> LoadScript(const ScriptFile& source,
                                             const formats::ReadOptions& options) {
  const std::string& path = source.path;
  ASSIGN_OR_RETURN(const std::string bytes, ReadBytes(path));
  absl::StatusOr<formats::Contents> script = formats::ReadFile(path, bytes, options);
  if (!source.may_hold_no_game || !absl::IsNotFound(script.status())) return script;
  return formats::Contents{
      .warnings = {formats::Printable(path) + ": warning: skipped, as it holds no game"}};
}

}  // namespace tictactoe::cli
