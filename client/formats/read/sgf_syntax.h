#pragma once

// An SGF file is games in round brackets. A game is nodes, each a `;` and properties such as
// `B[hh]`, and then any variations in brackets of their own. The first variation is the main line.

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "client/formats/reading.h"

namespace tictactoe::formats {

struct SgfProperty {
  std::string name;
  absl::string_view typed;  // A property with several values is given once for each.
  int line = 0;
};

// Calls `use` with each game's first line and the properties of its main line. It stops at the
// first error, `use`'s too.
absl::Status ForEachSgfGame(
    absl::string_view typed, Reading& reading,
    absl::FunctionRef<absl::Status(int line, const std::vector<SgfProperty>&)> use);

}  // namespace tictactoe::formats
