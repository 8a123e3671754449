#include "service/sessions/watch.h"

#include <algorithm>

#include "service/sessions/session_table.h"

namespace tictactoe::service {

MovePage ReadMoves(const Game& game, int length, int after_move, int limit) {
  const GameStatus present = game.StatusAfter(length);
  const absl::Span<const PlayedMove> moves =
      game.moves()
          .first(present.move_count)
          .subspan(std::min(after_move, present.move_count), limit);
  const int last_move = after_move + static_cast<int>(moves.size());
  const bool more = last_move < present.move_count;
  return {
      after_move, {moves.begin(), moves.end()}, more ? game.StatusAfter(last_move) : present, more};
}

Watch::Watch(std::shared_ptr<Session> session, std::shared_ptr<const GameRecord> record,
             int after_move, absl::AnyInvocable<void()> wake)
    : session_(std::move(session)), record_(std::move(record)), cursor_(after_move) {
  MutexLock lock(session_->mutex_);
  if (!session_->watchers_) {
    session_->watchers_ = std::make_unique<std::list<Session::Watcher>>();
    session_->table_.watched.Add(session_);
  }
  watcher_ = session_->watchers_->insert(session_->watchers_->end(), {std::move(wake)});
}

Watch::~Watch() {
  MutexLock lock(session_->mutex_);
  session_->watchers_->erase(watcher_);
  if (!session_->watchers_->empty()) return;
  session_->watchers_.reset();
  session_->table_.watched.Remove(session_.get());
}

absl::StatusOr<std::optional<MovePage>> Watch::Next() {
  MutexLock lock(session_->mutex_);
  if (!session_->HasGame(*record_)) return GameNotFound(record_->id);
  const CachedGame* cached = &*session_->cached_;
  if (std::exchange(started_, true) && cursor_ == cached->committed) {
    watcher_->waiting = true;
    if (const std::optional<Time> deadline = cached->game.StatusAfter(cursor_).turn_deadline) {
      session_->table_.watched.SetAlarm(session_.get(), *deadline);
    }
    return std::nullopt;
  }
  MovePage page = ReadMoves(cached->game, cached->committed, cursor_, kMaxPageSize);
  cursor_ = page.more ? page.status.move_count : cached->committed;
  return page;
}

}  // namespace tictactoe::service
