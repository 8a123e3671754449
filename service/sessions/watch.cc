#include "service/sessions/watch.h"

#include <algorithm>

#include "service/base/status_macros.h"

namespace tictactoe::service {

constexpr int kMaxMovesInNews = 1000;

MovePage ReadMoves(const CommittedGame& committed, int after_move, int limit) {
  const Game& game = committed.game;
  const GameStatus present = committed.status();
  const absl::Span<const Entry> moves =
      game.moves()
          .first(present.move_count)
          .subspan(std::min(after_move, present.move_count), limit);
  const int last_move = after_move + static_cast<int>(moves.size());
  const bool more = last_move < present.move_count;
  return {
      after_move, {moves.begin(), moves.end()}, more ? game.StatusAfter(last_move) : present, more};
}

absl::StatusOr<BoardView> GameView::DrawBoard() const {
  BoardView board;
  RETURN_IF_ERROR(session->ReadCopy(*summary.record, [&](const CommittedGame& committed) {
    board.rows = committed.game.BoardRows(summary.status.move_count);
    board.forbidden = committed.game.ForbiddenCells(summary.status);
  }));
  return board;
}

Watch::Watch(Watchers& watchers, const GameTransaction& game, int after_move, AwaitNews await)
    : watchers_(watchers),
      session_(game.session.shared_from_this()),
      record_(game.record),
      key_(game.key),
      await_(std::move(await)),
      cursor_(after_move) {
  MutexLock lock(watchers_.mutex_);
  ++session_->watch_count;
  watchers_.waiting_.try_emplace(session_.get());
}

Watch::~Watch() {
  MutexLock lock(watchers_.mutex_);
  watchers_.waiting_[session_.get()].erase(this);
  if (--session_->watch_count == 0) watchers_.waiting_.erase(session_.get());
}

absl::StatusOr<std::optional<MovePage>> Watch::Next() {
  std::optional<MovePage> page;
  RETURN_IF_ERROR(session_->ReadCopy(*record_, [&](const CommittedGame& committed) {
    const std::optional<Moment> deadline = committed.game.DeadlineAfter(committed.length);
    const bool has_news = !std::exchange(started_, true) || cursor_ != committed.length ||
                          (deadline && deadline->time != deadline_) ||
                          committed.offers.latest() != latest_offer_;
    if (!has_news) return BeginWait();
    page = ReadMoves(committed, cursor_, kMaxMovesInNews);
    cursor_ = page->more ? page->status.move_count : committed.length;
    deadline_ = page->status.turn_deadline;
    latest_offer_ = committed.offers.latest();
  }));
  return page;
}

absl::StatusOr<std::optional<GameView>> Watch::ViewIf(
    absl::FunctionRef<bool(const GameStatus&)> is_wanted) {
  std::optional<GameView> view;
  RETURN_IF_ERROR(session_->ReadCopy(*record_, [&](const CommittedGame& committed) {
    const GameStatus status = committed.status();
    if (!is_wanted(status)) return BeginWait();
    view = GameView{{key_, record_, status}, session_};
  }));
  return view;
}

void Watch::BeginWait() {
  MutexLock lock(watchers_.mutex_);
  watchers_.waiting_[session_.get()][this] = await_();
}

void Watchers::Wake(Session* session) {
  MutexLock lock(mutex_);
  const auto watches = waiting_.find(session);
  if (watches == waiting_.end()) return;
  auto woken = std::exchange(watches->second, {});
  // There may be thousands, which must not hold up other games' watches.
  MutexUnlock unlock(mutex_);
  for (auto& [watch, callback] : woken) callback(absl::OkStatus());
}

std::vector<std::shared_ptr<Session>> Watchers::WatchedSessions() {
  MutexLock lock(mutex_);
  std::vector<std::shared_ptr<Session>> sessions;
  for (const auto& [session, watches] : waiting_) sessions.push_back(session->shared_from_this());
  return sessions;
}

}  // namespace tictactoe::service
