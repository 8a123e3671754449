#pragma once

#include "service/sessions/session_table.h"

namespace tictactoe::service {

struct Standing {
  std::string player;
  int wins = 0;
  int draws = 0;
  int losses = 0;

  bool operator==(const Standing&) const = default;
};

struct StandingsQuery {
  Labels labels;       // All must match.
  std::string player;  // Unless it is empty, only this player's row is given.
  int limit = 1;
};

// One count of standings, which is made a slice of games at a time. Each game that had ended before
// the first slice counts once. Not thread-safe.
class StandingsCount {
 public:
  static constexpr int kGamesInSlice = 4000;

  explicit StandingsCount(StandingsQuery query) : query_(std::move(query)) {}

  // Blocks. After the last slice, it gives the rows by points and then by name.
  absl::StatusOr<std::optional<std::vector<Standing>>> AddSlice(SessionTable& sessions);
  int64_t players() const { return std::ssize(rows_); }

 private:
  void Add(const Score& score);

  StandingsQuery query_;
  GameKey below_ = INT64_MAX;
  absl::flat_hash_map<std::string, Standing> rows_;
};

}  // namespace tictactoe::service
