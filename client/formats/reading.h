#pragma once

// What a reader is told, and its errors and warnings.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/formats/record.h"

namespace tictactoe::formats {

// An error that reads `line: parts`.
template <typename... Parts>
absl::Status ErrorAt(int line, const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(line, ": ", parts...));
}

// The same, for a file that isn't about games at all.
template <typename... Parts>
absl::Status NoGameAt(int line, const Parts&... parts) {
  return absl::NotFoundError(absl::StrCat(line, ": the file holds no game", parts...));
}

struct ReadOptions {
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  StatedRules rules;      // For what the file doesn't state.
  bool from_one = false;  // The file counts rows and columns from 1, unless its format says.
  Pairs columns;          // A role, and the name of a column that has it. No name: none has.
  Pairs where;            // A column's name, and the value that a row needs to be read.
  // The games are to be stored with their players and results, which must then be known for sure.
  bool importing = false;
};

// One file's.
class Reading {
 public:
  Reading(const ReadOptions& read_options, bool has_undecoded_bytes)
      : options(read_options), has_undecoded_bytes_(has_undecoded_bytes) {}

  // The same warning is given once.
  template <typename... Parts>
  void Warn(int line, const Parts&... parts) {
    constexpr size_t kMaxWarnings = 20;
    if (warnings.size() > kMaxWarnings) return;
    std::string warning = absl::StrCat(
        line, ": warning: ",
        warnings.size() < kMaxWarnings ? absl::StrCat(parts...) : "there are more from here on");
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
  }

  // For text whose meaning matters.
  void WarnIfUndecoded(int line, absl::string_view typed);
  // The same, and returns the text normalized and trimmed.
  std::string Normalized(int line, absl::string_view typed);

  // A player's name or a note as it was typed. It is an error to import one that wasn't decoded.
  absl::StatusOr<std::string> Verbatim(int line, absl::string_view typed) const;

  // For a file that seems to count from 1, by what is on this line. Its other games would be stored
  // on the wrong cells, so this is an error when importing, and else a warning.
  absl::Status DoubtOrigin(int line);

  // Call it for each game that may be far larger than its text, by values that it shares with
  // others or by rectangles of stones. It fails once they add up to more than any real file has.
  absl::Status CheckSize(const Record& game);

  const ReadOptions& options;
  std::vector<std::string> warnings;

 private:
  bool IsUndecoded(absl::string_view typed) const;

  const bool has_undecoded_bytes_;
  size_t bytes_of_games_ = 0;
};

using Records = absl::StatusOr<std::vector<Record>>;

}  // namespace tictactoe::formats
