#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "service/engine/offers.h"

namespace tictactoe::service {

// A store's own name for a game. Keys ascend from 1, and are never reused, even when an id is.
using GameKey = int64_t;

// Sorted by name, each name once.
using Labels = std::vector<std::pair<std::string, std::string>>;

// Who may play and watch a game. Each list is empty, or has player 1's and then player 2's. A bot's
// token hash is empty.
struct Seats {
  std::vector<std::string> token_hashes;
  std::vector<std::string> names;
  std::optional<std::string> watch_token_hash;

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
  int outages_before = 0;  // With create_time, a Moment. Only a game with a clock needs it.

  bool operator==(const GameRecord&) const = default;
  Moment created() const { return {outages_before, create_time}; }
  // About how much memory the record takes, which is more than it takes in a message.
  size_t bytes() const {
    size_t total = sizeof(*this) + id.size() + rules.opening.size() * sizeof(Cell) +
                   rules.bots.size() * sizeof(Bot) +
                   (seats.watch_token_hash ? seats.watch_token_hash->size() : 0);
    for (const auto& label : labels)
      total += sizeof(label) + label.first.size() + label.second.size();
    for (const auto* texts : {&seats.token_hashes, &seats.names}) {
      for (const std::string& text : *texts) total += sizeof(std::string) + text.size();
    }
    return total;
  }
};

// What is kept of a finished game beside its log, so that listings and the feed need no replay.
struct GameResult {
  GameStatus status;
  std::optional<Move> illegal_move;  // As in EndingDetails.

  bool operator==(const GameResult&) const = default;
};

// As much of the rest of a log as one read gives, and what the game's row says of the whole log.
struct LogSlice {
  std::vector<Entry> entries;
  bool more = false;  // The store has entries after these.
  GameState state = GameState::kInProgress;
  // Null while the game goes on, and for a game that was damaged when its tables were migrated.
  std::shared_ptr<const GameResult> result;
  std::vector<Timing> timings;  // As in Game::Replay.
  Offers offers;                // As of the end of the whole log.
};

// Appends the slice's entries to the game, all or none. Returns absl::DataLoss if they break its
// rules, or if the log ends with them and doesn't bear out the row.
absl::Status ReplaySlice(const LogSlice& slice, Game& game);

// A place in the feed, which is all games in the order of their creation or, once they have one,
// their ending. The numbers ascend in the order of commits, and none is used twice.
using FeedSequence = int64_t;

inline Time WallClock() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

// No new number is lower than this, so that a cursor from before a restore misses nothing later.
inline FeedSequence LowestNewSequence() { return WallClock().time_since_epoch().count(); }

struct StoredGame {
  GameKey key = 0;
  std::shared_ptr<const GameRecord> record;
  LogSlice log;  // From the first entry after the opening.
  FeedSequence sequence = 0;
};

// A game between named players that was won or drawn.
struct Score {
  std::string game_id;
  std::array<std::string, 2> players;
  Player winner = Player::kNobody;
};

// What was read of many games, in the order in which they were asked for.
template <typename Row>
struct Rows {
  std::vector<Row> intact;
  std::vector<std::pair<std::string, absl::Status>> damaged;  // Ids, each with its DataLoss.
};

// What a store indexes, so that listings and sweeps need no logs. Saving it with every move would
// be slow, so the saved times are only lower bounds on the true ones.
struct IndexedState {
  GameState state = GameState::kInProgress;
  // When a sweep is to visit the game, on the scale of Outages::Monotonic. That is the turn's
  // deadline, or on a bot's turn the time to try again if the bot hasn't moved.
  std::optional<Time> deadline;
  Time last_activity;
};

// How long a sweep leaves a bot's turn to the server that began it, at the least.
inline constexpr Duration kTimeForBotsTurn = std::chrono::seconds(1);

IndexedState FirstIndexedState(const GameRecord& record);

struct ChangeOfOffers {
  Offers judged;
  Offers after;
};

// A write to one game, judged against a log of `judged_length` entries.
struct Change {
  // Lets a change erase a game without reading its log.
  static constexpr int kAnyLength = INT32_MAX;

  GameKey key = 0;
  int judged_length = 0;
  std::vector<Entry> entries;
  IndexedState indexed;  // After the entries. A change with none is made just to save this.
  bool erases = false;   // Deletes the game instead.
  // Set if these entries end the game, which then moves to the end of the feed.
  std::shared_ptr<const GameResult> result;
  // The deadline is known to be no earlier than the one saved, so a store need not look.
  bool deadline_is_later = false;
  std::vector<Timing> timings;  // One for each entry, or none if the game has no clock.
  std::shared_ptr<const ChangeOfOffers> offers;  // Null if they stay as they are.
  bool game_has_bots = false;

  // Whether `indexed` must be saved. Most moves need that only if they set a deadline, or bring it
  // forward. In a game with bots, that spares each bot's turn a visit from a sweep.
  bool AlwaysSavesIndexedState() const {
    return entries.empty() || game_has_bots || indexed.state != GameState::kInProgress;
  }
};

}  // namespace tictactoe::service
