#pragma once

// The label by which each game of a match tells the settings that a later run must repeat. Stored
// games depend on these texts and digests, so they must never change.

#include <cstdint>
#include <string>

#include "client/match/settings.h"

namespace tictactoe::match {

inline constexpr char kSettingsLabel[] = "match-settings";

// Describes the settings once, since a book of openings may be long.
class SettingsLabel {
 public:
  // `run` tells this run of the match from others.
  SettingsLabel(const MatchSettings& settings, const std::string& run);

  const std::string& value() const { return value_; }

  // Such as "other clocks: 5s a move. This command gives 1s a move". Empty if the game was played
  // with these settings.
  std::string DescribeDifference(const v1::Game& game) const;

 private:
  const std::string rules_;
  const std::string clock_;
  const std::string openings_;
  const std::string options_;
  const std::string entrants_;
  const std::string entrants_in_short_;  // For a label that their names don't fit in.
  std::string value_;
};

// FNV-1a.
uint64_t Digest(absl::string_view text);

}  // namespace tictactoe::match
