#pragma once

#include <filesystem>
#include <string>

namespace tictactoe::test {

// A new temporary folder, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path() const { return path_; }
  std::string PathOf(const std::string& name) const { return path_ / name; }

  // Writes a file, and the folders above it. Returns its path.
  std::string Write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

// A file's bytes. Empty if there is no such file.
std::string ReadFile(const std::string& path);

}  // namespace tictactoe::test
