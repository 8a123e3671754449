#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace tictactoe::service {

// How much of a budget a kind of caller may have. All who borrow with kHalf share that half.
enum class Share { kWhole, kHalf };

// A fixed amount of something that calls borrow. Thread-safe.
class Budget {
  struct Repay {
    int64_t amount;
    Share share;
    void operator()(Budget* budget) const { budget->Add(-amount, share); }
  };

 public:
  // A part of a budget, repaid when the loan is destroyed or replaced. False if it holds nothing.
  class Loan {
   public:
    explicit operator bool() const { return budget_ != nullptr; }
    // Repays all but `amount`, if it holds anything.
    void ShrinkTo(int64_t amount) {
      Repay& owed = budget_.get_deleter();
      if (budget_) budget_->Add(amount - std::exchange(owed.amount, amount), owed.share);
    }

   private:
    friend Budget;
    std::unique_ptr<Budget, Repay> budget_;
  };

  explicit Budget(int64_t limit) : limit_(limit) {}

  // Lends nothing if there isn't that much left.
  Loan Borrow(int64_t amount = 1, Share share = Share::kWhole) {
    Loan loan;
    loan.budget_ = {this, Repay{amount, share}};
    return Add(amount, share) ? std::move(loan) : Loan();
  }

  int64_t limit() const { return limit_; }
  int64_t used() const { return used_; }

 private:
  // Returns whether the new totals are within their limits.
  bool Add(int64_t amount, Share share) {
    const bool within_share = share == Share::kWhole || (used_of_half_ += amount) <= limit_ / 2;
    return (used_ += amount) <= limit_ && within_share;
  }

  const int64_t limit_;
  std::atomic<int64_t> used_ = 0;
  std::atomic<int64_t> used_of_half_ = 0;
};

}  // namespace tictactoe::service
