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
  // A part of a budget, repaid when the loan is destroyed or replaced. An empty loan is false.
  class Loan {
   public:
    explicit operator bool() const { return budget_ != nullptr; }
    // Repays all but `amount`. An empty loan stays empty.
    void ShrinkTo(int64_t amount) {
      Repay& owed = budget_.get_deleter();
      if (budget_) budget_->Add(amount - std::exchange(owed.amount, amount), owed.priority);
    }

   private:
    friend Budget;
    std::unique_ptr<Budget, Repay> budget_;
  };

  explicit Budget(int64_t limit) : limit_(limit) {}

  // Returns an empty loan if there isn't that much left.
  Loan Borrow(int64_t amount = 1, CallPriority priority = CallPriority::kNormal) {
    Loan loan;
    loan.budget_ = {this, Repay{amount, priority}};
    return Add(amount, priority) ? std::move(loan) : Loan();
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
