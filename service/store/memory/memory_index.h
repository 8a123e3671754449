#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/container/btree_set.h"
#include "service/store/memory/compact_record.h"
#include "service/store/store.h"

namespace tictactoe::service {

// The memory store's indexes, for listings and sweeps. Not thread-safe.
class MemoryIndex {
 public:
  // What a game is filed under: an IndexedState in half the bytes.
  struct Keys {
    explicit Keys(const IndexedState& indexed)
        : time(indexed.deadline.value_or(indexed.last_activity)),
          is_deadline(indexed.deadline.has_value()),
          state(indexed.state) {}

    Time deadline() const { return is_deadline ? time : Time::max(); }

    Time time;
    bool is_deadline;
    GameState state;
  };

  // Files a game under its labels and players. The record must stay in place until it is removed.
  void AddRecord(GameKey key, const CompactRecord& record);
  void RemoveRecord(GameKey key, const CompactRecord& record);
  void Add(GameKey key, const Keys& index_keys);
  void Remove(GameKey key, const Keys& index_keys);

  // As in Store.
  Listing List(const ListQuery& query) const;
  std::vector<DueGame> FindDue(const DueQuery& query) const;

 private:
  // The highest key below `below` that any game matching the query can have, or 0 if none can.
  GameKey Candidate(const ListQuery& query, GameKey below) const;

  // Players are filed here too.
  absl::btree_set<std::tuple<absl::string_view, absl::string_view, GameKey>> by_label_;
  std::array<absl::btree_set<GameKey>, 4> by_state_;
  absl::btree_set<DueGame> by_deadline_;
  absl::btree_set<DueGame> by_activity_;  // The games with no deadline.
};

}  // namespace tictactoe::service
