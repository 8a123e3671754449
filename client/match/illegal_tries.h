#pragma once

// An illegal try that is forgiven never reaches its game, and a match keeps nothing but games. So a
// game's tries are stored in the id of another: an aborted game with no players, and with the label
// match-tries in place of match. No standings count it, and the CLI's list and export and the
// page leave it out.

#include <array>
#include <map>
#include <set>
#include <string>

#include "tictactoe/client.h"

namespace tictactoe::match {

inline constexpr char kTriesLabel[] = "match-tries";

// Whether a listing by these labels should leave the game out, as one that nobody played.
inline bool IsCountOfTries(const v1::Game& game, const std::map<std::string, std::string>& filter) {
  return game.labels().contains(kTriesLabel) && !filter.contains(kTriesLabel);
}

// X's, then O's.
using IllegalTries = std::array<int, 2>;

// Replaces the count that was stored for the game, which is `earlier`.
absl::Status StoreIllegalTries(const Client& client, const std::string& match,
                               const std::string& game_id, IllegalTries earlier,
                               IllegalTries tries);

// The counts of those of these games that have any, by id. It deletes the match's other counts,
// since their games will be played again.
absl::StatusOr<std::map<std::string, IllegalTries>> LoadIllegalTries(
    const Client& client, const std::string& match, const std::set<std::string>& game_ids);

}  // namespace tictactoe::match
