#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace tictactoe::service {

// Calls of low priority wait behind the others, and together get only half of each budget.
enum class CallPriority { kNormal, kLow };

// A fixed amount of something that calls borrow. Thread-safe.
class Budget {
  struct Repay {
    int64_t amount;
    CallPriority priority;
    void operator()(Budget* budget) const { budget->Add(-amount, priority); }
  };

 public:
  // A part of a budget, repaid when the loan is destroyed or replaced. Null if nothing was lent.
  using Loan = std::unique_ptr<Budget, Repay>;

  explicit Budget(int64_t limit) : limit_(limit) {}

  // Returns null if there isn't that much left.
  Loan Borrow(int64_t amount = 1, CallPriority priority = CallPriority::kNormal) {
    Loan loan(this, {amount, priority});
    return Add(amount, priority) ? std::move(loan) : nullptr;
  }
  // Repays all but `amount` of a loan that isn't null.
  static void Shrink(Loan& loan, int64_t amount) {
    Repay& owed = loan.get_deleter();
    loan->Add(amount - std::exchange(owed.amount, amount), owed.priority);
  }

  int64_t limit() const { return limit_; }
  int64_t used() const { return used_; }

 private:
  // Returns whether the new totals are within their limits.
  bool Add(int64_t amount, CallPriority priority) {
    const bool within_limit = (used_ += amount) <= limit_;
    if (priority == CallPriority::kNormal) return within_limit;
    return (used_at_low_priority_ += amount) <= limit_ / 2 && within_limit;
  }

  const int64_t limit_;
  std::atomic<int64_t> used_ = 0;
  std::atomic<int64_t> used_at_low_priority_ = 0;
};

}  // namespace tictactoe::service
