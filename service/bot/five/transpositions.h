#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tictactoe::service::five {

// Scores are for the side to move. A win is kWin less the plies from the search's root to its end.
inline constexpr int kWin = 30'000;
constexpr bool IsDecided(int score) { return std::abs(score) > kWin - 2000; }

// What an alpha-beta search has learnt of positions, in 1 MiB. A newer entry replaces an older.
class Transpositions {
 public:
  struct Entry {
    // Whether `score` can stand for a search to `wanted_depth` between `alpha` and `beta`.
    bool Settles(int wanted_depth, int alpha, int beta) const {
      return (depth >= wanted_depth || IsDecided(score)) &&
             ((at_least && (at_most || score >= beta)) || (at_most && score <= alpha));
    }

    uint64_t hash = 0;
    int16_t score = 0;
    int16_t move = -1;
    int16_t depth = 0;
    bool at_least = false;  // The true score is at least `score`.
    bool at_most = false;   // The true score is at most `score`.
  };

  // For an unknown position, returns an entry that settles nothing.
  Entry Find(uint64_t hash, int ply) const {
    Entry entry = entries_[hash % kEntries];
    entry.score = Shifted(entry.score, -ply);
    return entry.hash == hash ? entry : Entry();
  }

  // `alpha` and `beta` are the bounds that the search began with.
  void Store(uint64_t hash, int ply, int depth, int alpha, int beta, int score, int move) {
    entries_[hash % kEntries] = {
        hash,          Shifted(score, ply), static_cast<int16_t>(move), static_cast<int16_t>(depth),
        score > alpha, score < beta};
  }

 private:
  static constexpr size_t kEntries = 1 << 16;

  // In the table a win's plies are counted from the entry's position, not from the root.
  static int16_t Shifted(int score, int plies) {
    if (IsDecided(score)) score += score > 0 ? plies : -plies;
    return static_cast<int16_t>(score);
  }

  std::vector<Entry> entries_{kEntries};
};

}  // namespace tictactoe::service::five
