#include "service/sessions/sweep.h"

namespace tictactoe::service {
namespace {

constexpr int kBatchSize = 256;
constexpr std::chrono::seconds kRetryPeriod{2};

}  // namespace

bool Sweep::RunOnce(Time before) {
  bool retry_again = false;
  if (std::chrono::steady_clock::now() >= next_retry_) {
    retry_again = RetryPassedOver(before);
    if (!retry_again) next_retry_ = std::chrono::steady_clock::now() + kRetryPeriod;
  }
  return SettleNext(before) || retry_again;
}

bool Sweep::SettleNext(Time before) {
  if (passed_over_.bound >= before) passed_over_ = {};  // The clock has gone back.
  const Outcome outcome = SettleBatch(passed_over_, before);
  if (outcome.last_unsettled) passed_over_ = *outcome.last_unsettled;
  return outcome.last.has_value();
}

bool Sweep::RetryPassedOver(Time before) {
  if (passed_over_ == DueGame()) return false;
  const Outcome outcome = SettleBatch(retried_, before);
  retried_ = outcome.last.value_or(DueGame());
  return outcome.last && outcome.settled_any;
}

Sweep::Outcome Sweep::SettleBatch(DueGame after, Time before) {
  Pending<std::vector<DueGame>> found;
  sessions_.store.FindDue({index_, before, after, kBatchSize}, found.callback());
  const std::vector<DueGame> due = found.Wait().value_or(std::vector<DueGame>());

  // The round itself records a timeout.
  const auto settle = [this, before](GameTransaction& transaction) {
    using enum GameTransaction::Effect;
    const Game& game = transaction.game;
    const bool expired = index_ == DueQuery::Index::kActivity && !game.status().turn_deadline &&
                         game.last_activity() < before;
    transaction.effect = expired ? kErase : kSaveIndexedState;
    return true;
  };
  // There may be millions to place, and they must not hold up a timeout.
  const Priority priority =
      index_ == DueQuery::Index::kUnplaced ? Priority::kBackground : Priority::kSweep;
  std::vector<Pending<bool>> settled(due.size());
  for (size_t i = 0; i < due.size(); ++i) {
    sessions_.SubmitByKey(
        due[i].key, NewRequest(Request::Kind::kAlone, priority, settle, settled[i].callback()));
  }
  Outcome outcome;
  for (size_t i = 0; i < due.size(); ++i) {
    const bool ok = settled[i].Wait().ok();
    outcome.settled_any |= ok;
    if (!ok) outcome.last_unsettled = due[i];
  }
  if (due.size() == kBatchSize) outcome.last = due.back();
  return outcome;
}

}  // namespace tictactoe::service
