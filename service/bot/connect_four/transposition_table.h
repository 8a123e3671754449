#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace tictactoe::service::connect_four {

// The bounds that a search has proved on the scores of positions. It forgets some when it is full,
// but never takes one position for another.
class TranspositionTable {
 public:
  // It takes 8 MiB, doubled so many times.
  explicit TranspositionTable(unsigned doublings)
      : shift_(kCheckBits - doublings), buckets_(size_t{1} << (64 - shift_)) {}

  void Prefetch(uint64_t key) const { __builtin_prefetch(&buckets_[IndexOf(key)]); }

  // Whether the position's score is at least `score`, if that is known.
  std::optional<bool> Reaches(uint64_t key, int score) const {
    for (const Entry entry : buckets_[IndexOf(key)]) {
      if (entry.check != CheckOf(key)) continue;
      if (entry.lowest >= score) return true;
      if (entry.highest < score) return false;
    }
    return std::nullopt;
  }

  // `work` is the number of positions that were searched to learn this.
  void Store(uint64_t key, int score, bool reaches, uint64_t work) {
    auto& [costliest, latest] = buckets_[IndexOf(key)];
    Entry entry{.check = CheckOf(key)};
    if (latest.check == entry.check) entry = latest;
    if (costliest.check == entry.check) entry = costliest;
    if (reaches) {
      entry.lowest = score;
    } else {
      entry.highest = score - 1;
    }
    entry.log_work = std::clamp<uint64_t>(std::bit_width(work), entry.log_work, kMaxLogWork);

    if (entry.log_work < costliest.log_work) {
      latest = entry;
      return;
    }
    if (costliest.check != entry.check) latest = costliest;
    costliest = entry;
  }

 private:
  static constexpr int kCheckBits = 45;
  static constexpr int kMaxLogWork = 31;

  struct Entry {
    uint64_t check : kCheckBits = 0;
    uint64_t log_work : 5 = 0;
    int64_t lowest : 7 = -64;
    int64_t highest : 7 = 63;
  };
  static_assert(sizeof(Entry) == 8);

  // Multiplying by an odd number loses nothing, and the index and the check have all of the
  // product's bits between them. So together they name one key.
  static uint64_t Hash(uint64_t key) { return key * 0x9e3779b97f4a7c15; }
  size_t IndexOf(uint64_t key) const { return Hash(key) >> shift_; }
  static uint64_t CheckOf(uint64_t key) { return Hash(key) % (uint64_t{1} << kCheckBits); }

  unsigned shift_;
  std::vector<std::array<Entry, 2>> buckets_;
};

}  // namespace tictactoe::service::connect_four
