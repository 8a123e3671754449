#pragma once

#include "service/sessions/session_table.h"

namespace tictactoe::service {

// Settles the stored games that one index says may be due: it records their timeouts, deletes those
// that have expired, and saves the indexed state of the rest, which also places them in the feed.
// It blocks, and is for one thread.
//
// A game that can't be settled, such as a damaged one, stays due. The sweep goes on after it, and
// comes back to such games a batch at a time, so that they never hold up the rest.
class Sweep {
 public:
  Sweep(SessionTable& sessions, DueQuery::Index index) : sessions_(sessions), index_(index) {}

  // Settles one batch of the games due `before`, and now and then one of those that were passed
  // over. Returns whether more may be waiting.
  bool RunOnce(Time before);

 private:
  struct Outcome {
    std::optional<DueGame> last;  // Only if the batch was full.
    std::optional<DueGame> last_unsettled;
    bool settled_any = false;
  };

  // Each takes one batch, and returns whether it is worth calling again at once.
  bool SettleNext(Time before);
  bool RetryPassedOver(Time before);
  Outcome SettleBatch(DueGame after, Time before);

  SessionTable& sessions_;
  const DueQuery::Index index_;
  DueGame passed_over_;  // SettleNext starts after this game.
  DueGame retried_;      // RetryPassedOver starts after this one.
  std::chrono::steady_clock::time_point next_retry_;
};

}  // namespace tictactoe::service
