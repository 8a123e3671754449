#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace tictactoe::service {

// A fixed amount of something that calls borrow. Thread-safe.
class Budget {
  struct Repay {
    int64_t amount;
    void operator()(Budget* budget) const { budget->used_ -= amount; }
  };

 public:
  // A share of a budget, repaid when the loan is destroyed or replaced. False if it holds nothing.
  class Loan {
   public:
    explicit operator bool() const { return share_ != nullptr; }
    // Repays all but `amount`, if it holds anything.
    void ShrinkTo(int64_t amount) {
      if (share_) share_->used_ -= std::exchange(share_.get_deleter().amount, amount) - amount;
    }

   private:
    friend Budget;
    std::unique_ptr<Budget, Repay> share_;
  };

  explicit Budget(int64_t limit) : limit_(limit) {}

  // Lends nothing if there isn't that much left.
  Loan Borrow(int64_t amount = 1) {
    Loan loan;
    loan.share_ = {this, Repay{amount}};
    return (used_ += amount) > limit_ ? Loan() : std::move(loan);
  }

  int64_t limit() const { return limit_; }
  int64_t used() const { return used_; }

 private:
  const int64_t limit_;
  std::atomic<int64_t> used_ = 0;
};

}  // namespace tictactoe::service
