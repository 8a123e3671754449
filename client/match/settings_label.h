#pragma once

// The label by which each game of a match tells the settings that a later run must repeat. Stored
// games depend on these texts and digests, so they must never change.

#include <cstdint>
#include <string>

#include "client/match/settings.h"

namespace tictactoe::match {

inline constexpr char kSettingsLabel[] = "match-settings";

// The value of that label.
std::string DescribeSettings(const MatchSettings& settings, const std::string& run);

// Such as "other clocks: 5s a move. This command gives 1s a move". Empty if the game was played
// with these settings.
std::string DescribeDifference(const MatchSettings& settings, const v1::Game& game);

// FNV-1a.
uint64_t Digest(absl::string_view text);

}  // namespace tictactoe::match
