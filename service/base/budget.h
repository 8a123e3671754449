#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace tictactoe::service {

// A fixed amount of something that calls borrow. Thread-safe.
class Budget {
 private:
  struct Repay {
    int64_t amount;
    void operator()(Budget* budget) const { budget->used_ -= amount; }
  };

 public:
  // Repays as it goes out of scope.
  using Loan = std::unique_ptr<Budget, Repay>;

  explicit Budget(int64_t limit) : limit_(limit) {}

  // Null if there isn't that much left.
  Loan Borrow(int64_t amount = 1) {
    Loan loan(this, Repay{amount});
    if ((used_ += amount) > limit_) loan.reset();
    return loan;
  }

  int64_t limit() const { return limit_; }
  int64_t used() const { return used_; }

 private:
  const int64_t limit_;
  std::atomic<int64_t> used_ = 0;
};

// What bounds a server's memory, however much its callers send and however little they read.
struct Budgets {
  // A reply up to this size is covered by its call's share of `work`.
  static constexpr int64_t kSmallReplyBytes = 16 << 10;

  explicit Budgets(int max_streams)
      : streams(max_streams), unproven_streams((max_streams + 1) / 2) {}

  Budget streams;
  // Play streams whose token has yet to be proved. They count as streams too.
  Budget unproven_streams;
  // Requests that have not been answered: 1 each, and 1 more for each KiB.
  Budget work{16'384};
  // Bytes of larger replies that callers have not taken: those of reads, and those of Play.
  Budget large_replies{256 << 20};
  Budget large_play_replies{256 << 20};
};

}  // namespace tictactoe::service
