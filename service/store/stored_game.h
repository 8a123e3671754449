#pragma once

#include <algorithm>
#include <array>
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

// Whose game it is. Each list is empty, or has player 1's and then player 2's.
struct Seats {
  std::vector<std::string> token_hashes;
  std::vector<std::string> names;
  std::string watch_token_hash;  // Empty if there is no such token.

  bool operator==(const Seats&) const = default;
  // Nobody if neither player has the name.
  Player SeatOf(absl::string_view name) const {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? Player::kNobody : static_cast<Player>(found - names.begin() + 1);
  }
};

// What never changes about a game.
struct GameRecord {
  std::string id;
  Rules rules;
  Labels labels;
  Seats seats;
  Time create_time;

  bool operator==(const GameRecord&) const = default;
  // An empty name stands for anybody.
  bool HasPlayer(absl::string_view name) const {
    return name.empty() || seats.SeatOf(name) != Player::kNobody;
  }
  // About how much memory it takes, which is more than it takes in a message.
  size_t bytes() const {
    size_t total = sizeof(*this) + id.size() + rules.opening.size() * sizeof(Cell) +
                   seats.watch_token_hash.size();
    for (const auto& label : labels)
      total += sizeof(label) + label.first.size() + label.second.size();
    for (const auto* texts : {&seats.token_hashes, &seats.names}) {
      for (const std::string& text : *texts) total += sizeof(std::string) + text.size();
    }
    return total;
  }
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

// A place in the feed, which is all games in the order of their creation or, once they have one,
// their ending. Positions ascend in the order of commits, and none is used twice.
using FeedPosition = int64_t;

// No new position is lower than this, so that a cursor from before a restore misses nothing later.
inline FeedPosition LowestNewPosition() {
  return std::chrono::floor<Duration>(std::chrono::system_clock::now()).time_since_epoch().count();
}

// What a store can tell of many games at once.
struct GameRow {
  GameKey key = 0;
  std::shared_ptr<const GameRecord> record;
  // The final status. Null in a game that goes on, and until a sweep has caught up with one that an
  // older server ended.
  std::shared_ptr<const GameStatus> result;
  Time end_time;  // With a result only.
  // With no result, a store may add the moves after the opening, if they are few and all there is.
  std::optional<std::vector<PlayedMove>> moves;
  // It stands for the ending if there is a result, and else for the creation.
  std::optional<FeedPosition> position;
  bool placed_late = false;  // A sweep gave it that position, any time after what it stands for.
};

// A game between named players that was won or drawn.
struct Score {
  std::array<std::string, 2> players;
  Player winner = Player::kNobody;
};

// What was read of many games, in no order.
template <typename Row>
struct Rows {
  std::vector<Row> sound;
  std::vector<std::pair<std::string, absl::Status>>
      damaged;  // Each game's name and absl::DataLoss.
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
  // The final status, if the game is over. The first one saved moves the game to the feed's end.
  std::shared_ptr<const GameStatus> result;
  // It is known that the deadline is no earlier than the one saved, so a store need not look.
  bool deadline_is_later = false;

  // Whether `indexed` must be saved. Most moves need that only if they bring the deadline forward.
  bool AlwaysSavesIndexedState() const {
    return entries.empty() || indexed.state != GameState::kInProgress;
  }
};

}  // namespace tictactoe::service
