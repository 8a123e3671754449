#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace tictactoe::service {

// A fixed amount of something that calls borrow. Thread-safe.
class Budget {
 public:
  // A share of a budget, repaid when the loan is destroyed or replaced. False if it holds nothing.
  class Loan {
   public:
    Loan() = default;
    Loan(Loan&& other) noexcept { *this = std::move(other); }
    Loan& operator=(Loan&& other) noexcept {
      ShrinkTo(0);
      budget_ = other.budget_;
      amount_ = std::exchange(other.amount_, 0);
      return *this;
    }
    ~Loan() { ShrinkTo(0); }

    explicit operator bool() const { return amount_ > 0; }
    // Repays all but `amount`.
    void ShrinkTo(int64_t amount) {
      if (amount < amount_) budget_->used_ -= std::exchange(amount_, amount) - amount;
    }

   private:
    friend Budget;
    Budget* budget_ = nullptr;
    int64_t amount_ = 0;
  };

  explicit Budget(int64_t limit) : limit_(limit) {}

  // Lends nothing if there isn't that much left. `amount` is at least 1.
  Loan Borrow(int64_t amount = 1) {
    Loan loan;
    loan.budget_ = this;
    loan.amount_ = amount;
    if ((used_ += amount) > limit_) loan.ShrinkTo(0);
    return loan;
  }

  int64_t limit() const { return limit_; }
  int64_t used() const { return used_; }

 private:
  const int64_t limit_;
  std::atomic<int64_t> used_ = 0;
};

}  // namespace tictactoe::service
