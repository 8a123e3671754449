#pragma once

#include <algorithm>
#include <vector>

namespace tictactoe::service {

// An index of a log's take-backs, which tells what stood at any point of that log. Numbers are move
// numbers, and `count` is how many moves the log had at that point.
class TakeBacks {
 public:
  static constexpr int kMaxInGame = 1000;

  // Notes that move `number` is a take-back. It must be the log's latest, and a mark must stand.
  void Add(int number) {
    const int lifted = LatestMarkAfter(number - 1);
    entries_.push_back({number, LatestMarkAfter(lifted - 1)});
  }
  void RemoveLatest() { entries_.pop_back(); }

  int CountAfter(int count) const {
    return static_cast<int>(std::ranges::upper_bound(entries_, count, {}, &TakeBack::number) -
                            entries_.begin());
  }
  // The number of the latest mark that stood, or 0 if none did.
  int LatestMarkAfter(int count) const {
    const auto found = std::ranges::lower_bound(entries_, count, {}, &TakeBack::number);
    return found != entries_.end() && found->number == count ? found->latest_mark : count;
  }

  size_t heap_bytes() const { return entries_.capacity() * sizeof(TakeBack); }

 private:
  struct TakeBack {
    int number;
    int latest_mark;  // After this take-back.
  };

  std::vector<TakeBack> entries_;
};

}  // namespace tictactoe::service
