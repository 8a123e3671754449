#pragma once

#include <optional>
#include <thread>

#include "service/sessions/session_table.h"

namespace tictactoe::service {

// Does, on threads of its own, what must happen with no call being made: timeouts, expiry, and
// showing watchers what other servers have played.
class Housekeeper {
 public:
  Housekeeper(SessionTable& sessions, std::optional<Duration> expire_after);

 private:
  // Settles one batch of the stored games that may be due. Returns whether more may be waiting.
  bool Sweep();

  SessionTable& sessions_;
  const std::optional<Duration> expire_after_;
  std::jthread alarms_, sweeps_, backstop_;
};

}  // namespace tictactoe::service
