#include "service/sessions/watched_games.h"

namespace tictactoe::service {

void WatchedGames::Add(const std::shared_ptr<Session>& session) {
  MutexLock lock(mutex_);
  games_.emplace(session.get(), Watched{session});
}

void WatchedGames::Remove(const Session* session) {
  MutexLock lock(mutex_);
  alarms_.erase({games_.at(session).alarm, session});
  games_.erase(session);
}

void WatchedGames::SetAlarm(const Session* session, Time deadline) {
  MutexLock lock(mutex_);
  alarms_.erase({std::exchange(games_.at(session).alarm, deadline), session});
  alarms_.insert({deadline, session});
}

WatchedGames::Sessions WatchedGames::TakeDue(Time now) {
  MutexLock lock(mutex_);
  Sessions due;
  for (; !alarms_.empty() && alarms_.begin()->first < now; alarms_.erase(alarms_.begin())) {
    due.push_back(games_.at(alarms_.begin()->second).session);
  }
  return due;
}

WatchedGames::Sessions WatchedGames::All() {
  MutexLock lock(mutex_);
  Sessions all;
  for (const auto& [address, game] : games_) all.push_back(game.session);
  return all;
}

}  // namespace tictactoe::service
