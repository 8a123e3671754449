#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "service/engine/game_log.h"
#include "service/engine/rules.h"
#include "service/engine/timekeeper.h"

namespace tictactoe::service {

// A store's own name for a game. Keys ascend from 1, and are never reused, even when an id is.
using GameKey = int64_t;

// Sorted by name, each name once.
using Labels = std::vector<std::pair<std::string, std::string>>;

// What never changes about a game.
struct GameRecord {
  std::string id;
  Rules rules;
  Labels labels;
  std::vector<std::string> seat_hashes;  // None, or player 1's and player 2's.
  Time create_time;

  bool operator==(const GameRecord&) const = default;
};

// As much of the rest of a log as one read gives.
struct LogSlice {
  GameLog entries;
  bool more = false;  // The store has entries after these.

  bool operator==(const LogSlice&) const = default;
};

struct StoredGame {
  GameKey key = 0;
  std::shared_ptr<const GameRecord> record;
  LogSlice log;  // From the first entry after the opening.
};

// What a store indexes, so that listings and sweeps need no logs. Saving it with every move would
// be slow, so the saved times are only lower bounds on the true ones.
struct IndexedState {
  GameState state = GameState::kInProgress;
  std::optional<Time> deadline;
  Time last_activity;
};

inline IndexedState FirstIndexedState(const GameRecord& record) {
  IndexedState indexed{.last_activity = record.create_time};
  if (const Clock& clock = record.rules.clock; clock.limits_time()) {
    indexed.deadline = Timekeeper(clock, record.create_time).Deadline({});
  }
  return indexed;
}

// A write to one game, judged against a log of `judged_length` entries.
struct Change {
  GameKey key = 0;
  int judged_length = 0;
  GameLog entries;
  IndexedState indexed;  // After the entries. A change with none is made just to save this.
  bool erases = false;   // Deletes the game instead.

  // Whether `indexed` must be saved, given the deadline that is. Most moves need not.
  bool MustSaveIndexedState(std::optional<Time> saved_deadline) const {
    return entries.empty() || indexed.state != GameState::kInProgress ||
           indexed.deadline < saved_deadline;
  }
};

}  // namespace tictactoe::service
