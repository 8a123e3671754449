#include "service/store/memory/memory_index.h"

#include <algorithm>

namespace tictactoe::service {
namespace {

constexpr absl::string_view kPlayerLabel;  // No real label has an empty name.

}  // namespace

void MemoryIndex::AddRecord(GameKey key, const CompactRecord& record) {
  for (const auto& [name, value] : record.labels()) by_label_.insert({name, value, key});
  for (const std::string& player : record.seats().names)
    by_label_.insert({kPlayerLabel, player, key});
}

void MemoryIndex::RemoveRecord(GameKey key, const CompactRecord& record) {
  for (const auto& [name, value] : record.labels()) by_label_.erase({name, value, key});
  for (const std::string& player : record.seats().names)
    by_label_.erase({kPlayerLabel, player, key});
}

void MemoryIndex::Add(GameKey key, const Keys& index_keys) {
  by_state_[static_cast<int>(index_keys.state)].insert(key);
  (index_keys.is_deadline ? by_deadline_ : by_activity_).insert({index_keys.time, key});
}

void MemoryIndex::Remove(GameKey key, const Keys& index_keys) {
  by_state_[static_cast<int>(index_keys.state)].erase(key);
  (index_keys.is_deadline ? by_deadline_ : by_activity_).erase({index_keys.time, key});
}

Listing MemoryIndex::List(const ListQuery& query) const {
  Listing listing;
  GameKey below = query.below;
  for (int step = 0; step < kMaxSearchSteps; ++step) {
    const GameKey key = Candidate(query, below);
    if (key == 0) return listing;
    // A candidate matches if no condition moves it on.
    const bool matches = Candidate(query, key + 1) == key;
    if (matches && std::ssize(listing.keys) == query.limit) break;
    if (matches) listing.keys.push_back(key);
    below = key;
  }
  listing.next_below = below;
  return listing;
}

GameKey MemoryIndex::Candidate(const ListQuery& query, GameKey below) const {
  GameKey highest = 0;
  for (size_t state = 0; state < by_state_.size(); ++state) {
    if (query.state && static_cast<size_t>(*query.state) != state) continue;
    const auto after = by_state_[state].lower_bound(below);
    if (after != by_state_[state].begin()) highest = std::max(highest, *std::prev(after));
  }
  const auto lower_to = [&](absl::string_view name, absl::string_view value) {
    const auto after = by_label_.upper_bound({name, value, highest});
    highest = 0;
    if (after == by_label_.begin()) return;
    const auto& [found_name, found_value, key] = *std::prev(after);
    if (found_name == name && found_value == value) highest = key;
  };
  for (const auto& [name, value] : query.labels) lower_to(name, value);
  if (!query.player.empty()) lower_to(kPlayerLabel, query.player);
  return highest;
}

std::vector<DueGame> MemoryIndex::FindDue(const DueQuery& query) const {
  const auto& index = query.index == DueQuery::Index::kDeadline ? by_deadline_ : by_activity_;
  std::vector<DueGame> due;
  for (auto game = index.upper_bound(query.after); game != index.end(); ++game) {
    if (game->bound >= query.before || std::ssize(due) == query.limit) break;
    due.push_back(*game);
  }
  return due;
}

}  // namespace tictactoe::service
