#pragma once

// What the name of a column, or of a key in JSON, says that it holds.

#include <optional>
#include <string>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "client/formats/reading.h"

namespace tictactoe::formats {

// The functions below depend on the order of the groups.
enum class Role {
  // Of a move.
  kRow,
  kCol,
  kCell,  // A whole cell: `h8`, `1,2`, or its number.
  kPlayer,
  kPlayerName,  // A column of kPlayer whose values turn out to be names, and not sides.
  kOrder,
  kTakesBack,
  // Of a game.
  kMoves,
  kGame,
  kPlayer1,
  kPlayer2,
  kSideOfPlayer1,
  kDate,
  kNote,
  // Of its result.
  kWinner,
  kResult,
  kState,
  kEndReason,
  kReason,       // For the ending, unless a move has it.
  kMaybeResult,  // Never read, but worth a warning if nothing else gives the result.
  // Of its rules.
  kPreset,
  kSize,
  kRows,
  kCols,
  kWinLength,
  kTurns,
  kFirstPlayer,
  kOpening,
  kExact,
  kGravity,
  kRenju,
  kIllegalLoses,
  // Those below are never read, but may call for a warning.
  kMaybeRule,
  kMaybeGame,
  kMaybeOrder,
  kValidity,  // Whether the move was accepted.
  kHarmless,
};

constexpr bool IsOfMove(Role role) { return role <= Role::kTakesBack; }
constexpr bool IsOfResult(Role role) { return Role::kWinner <= role && role <= Role::kMaybeResult; }
constexpr bool IsNeverRead(Role role) { return role >= Role::kMaybeRule; }
// `player_id` and `black.name` are players, but `result_id` is no result and `game_name` no preset.
constexpr bool MayHaveSuffix(Role role) { return role <= Role::kWinner; }

struct Meaning {
  Role role = Role::kHarmless;
  int rank = 0;  // Of two columns for a role, the lower is preferred. 0: the user named it.
  bool only_beside_moves = false;  // In a table, the name could mean anything.
};

// As --columns spells roles.
std::optional<Role> RoleNamed(absl::string_view name);
absl::string_view NameOf(Role role);

// Whether the user means this column by `given`, which may leave out the start of a path.
bool IsCalled(absl::string_view column, absl::string_view given);

// The names that are known, and those that the user has given.
class Names {
 public:
  explicit Names(const ReadOptions& options) : options_(options) {}

  // Empty for a name that isn't known. A few have several, between which the rows decide.
  const std::vector<Meaning>& MeaningsOf(absl::string_view name);
  bool MayHold(absl::string_view name, Role role);

 private:
  const ReadOptions& options_;
  absl::node_hash_map<std::string, std::vector<Meaning>> meanings_;
};

}  // namespace tictactoe::formats
