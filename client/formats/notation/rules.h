#pragma once

// Rules as scripts, tables and the command line spell them. `line` is for errors.

#include <utility>

#include "client/formats/notation/words.h"
#include "client/formats/record.h"

namespace tictactoe::formats {

// The games that have names.
inline const std::pair<absl::string_view, StatedRules> kPresets[] = {
    {"tictactoe", {.size = {{3, 3}}}},
    {"gomoku", {.size = {{15, 15}}, .win_length = 5}},
    {"renju", {.renju = true}},
    {"connect-four", {.size = {{6, 7}}, .win_length = 4, .gravity = true}}};

inline constexpr std::pair<absl::string_view, Turns> kTurnNames[] = {
    {"alternate", Turns::kAlternate},
    {"x-first", Turns::kXFirst},
    {"o-first", Turns::kOFirst},
    {"free", Turns::kFree}};

// The rules that a lone word switches on.
inline constexpr std::pair<absl::string_view, bool StatedRules::*> kSwitches[] = {
    {"exact", &StatedRules::exact_length},
    {"gravity", &StatedRules::gravity},
    {"renju", &StatedRules::renju},
    {"illegal-loses", &StatedRules::illegal_move_loses}};

// One of kPresets, however it is spelt: `Connect 4`, `tic-tac-toe`.
std::optional<StatedRules> PresetNamed(absl::string_view name);

// `3` or `6x7`.
absl::StatusOr<BoardSize> ParseSize(int line, absl::string_view field);

// One of kTurnNames, or the API's name for it.
absl::StatusOr<Turns> ParseTurns(int line, absl::string_view field);

}  // namespace tictactoe::formats
