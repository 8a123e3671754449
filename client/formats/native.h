#pragma once

// The native format, `.ttt`: a rule, a move or an expectation a line.

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/fields.h"

namespace tictactoe::formats {

inline constexpr std::pair<absl::string_view, Turns> kTurnNames[] = {
    {"alternate", Turns::kAlternate},
    {"x-first", Turns::kXFirst},
    {"o-first", Turns::kOFirst},
    {"free", Turns::kFree}};

inline constexpr std::pair<absl::string_view, End::Kind> kEndNames[] = {
    {"draw", End::Kind::kDraw},
    {"abort", End::Kind::kAbort},
    {"forfeit", End::Kind::kForfeit},
    {"illegal", End::Kind::kIllegalMove}};

// The rules that a lone word switches on.
inline constexpr std::pair<absl::string_view, bool StatedRules::*> kSwitches[] = {
    {"exact", &StatedRules::exact_length},
    {"gravity", &StatedRules::gravity},
    {"renju", &StatedRules::renju},
    {"illegal-loses", &StatedRules::illegal_move_loses}};

Games ReadNative(absl::string_view text, Reading& reading);

// Adds what one line says to the last of `games`, or to a new one. `games` isn't empty.
absl::Status ReadNativeLine(int line, absl::string_view text, std::vector<ScriptGame>& games);

absl::StatusOr<Turns> ParseTurns(int line, absl::string_view value);

// At least one cell, each as `h8` or as a row and a column.
absl::StatusOr<std::vector<Move>> ParseOpening(int line, absl::string_view text);

// Whether the line, taken alone, is a statement or a comment.
bool IsNativeLine(absl::string_view text);

absl::string_view WithoutComment(absl::string_view line);

}  // namespace tictactoe::formats
