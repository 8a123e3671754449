#include "service/sessions/session.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/sessions/damage.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {
namespace {

using Freshness = CachedGame::Freshness;

// A stream of reads needs no I/O, so it could keep the thread that other games' commits are
// answered on. After this many rounds the session queues up at the store like everyone else.
constexpr int kMaxRoundsInARow = 4;

// In entries. A move may have to replay a short game, and must stay O(1).
constexpr int kShortInProgress = 16;
constexpr int kShortWhenOver = 256;

// Work on a game that isn't wholly in memory must not delay the games that are.
Priority Demoted(Priority priority) {
  return std::max(priority, IsMove(priority) ? Priority::kSlowMove : Priority::kCold);
}

}  // namespace

absl::Status GameNotFound(absl::string_view id) {
  return Refusal(reason::kGameNotFound, "there is no game ", id);
}

bool Session::Submit(std::unique_ptr<Request>& request) {
  {
    MutexLock lock(mutex_);
    if (state_ == State::kRetired) return false;
    if (request->priority < Priority::kSweep) {
      used_lately_ = true;
      transient_ = false;
    }
    request->time = table_.now();  // Under the lock, so that the queue is in order of time.
    queue_.Push(std::move(request));
    if (state_ != State::kIdle && !AbandonReadForMove()) return true;
    state_ = State::kServing;
  }
  Serve();
  return true;
}

std::shared_ptr<const GameRecord> Session::CachedRecord() {
  MutexLock lock(mutex_);
  return cached_ ? cached_->record : nullptr;
}

absl::StatusOr<std::vector<std::string>> Session::BoardRows(const GameRecord& record,
                                                            int move_count) {
  MutexLock lock(mutex_);
  if (!HasGame(record)) return GameNotFound(id_);
  return cached_->game.BoardRows(move_count);
}

void Session::Recheck() {
  {
    MutexLock lock(mutex_);
    // A round in progress may be about to add a watcher.
    if (transient_ || (state_ == State::kIdle && (!watchers_ || !cached_))) return;
    // A read that is waiting will refresh the game anyway, and can look for a timeout as of now.
    if (Request* last = queue_.last_waiting();
        last && last->kind == Request::Kind::kRead && last->priority == Priority::kRead) {
      last->time = table_.now();
      return;
    }
  }
  std::unique_ptr<Request> look = NewRead<bool>([](GameTransaction&) { return true; }, [](auto) {});
  std::ignore = Submit(look);  // A retired session has no watchers.
}

bool Session::RetireIfIdle(bool keep_used) {
  MutexLock lock(mutex_);
  const bool kept = std::exchange(used_lately_, false) && keep_used;
  return RetireIf(!kept && !watchers_);
}

bool Session::RetireIfVacant() {
  MutexLock lock(mutex_);
  return RetireIf(IsVacant());
}

bool Session::RetireIfSpare() {
  MutexLock lock(mutex_);
  reported_spare_ = false;
  return RetireIf(!watchers_ && HasShortGame());
}

bool Session::HasShortGame() const {
  return cached_ &&
         cached_->committed <= (cached_->game.over() ? kShortWhenOver : kShortInProgress);
}

bool Session::RetireIf(bool condition) {
  if (!condition || state_ != State::kIdle) return false;
  state_ = State::kRetired;
  CountBytes(0);
  return true;
}

void Session::CountBytes(size_t bytes) {
  if (bytes == counted_bytes_) return;
  table_.AddBytes(static_cast<int64_t>(bytes) - std::exchange(counted_bytes_, bytes));
}

void Session::Serve() {
  for (int rounds = 0;;) {
    Step step = ChooseStep(/*yield=*/rounds >= kMaxRoundsInARow);
    if (const auto* idle = std::get_if<GoIdle>(&step)) {
      return idle->newly_spare ? table_.OnSpare(id_) : table_.OnIdle(id_, idle->vacant);
    }
    if (std::holds_alternative<Answer>(step)) {
      AnswerRound(absl::OkStatus());
      ++rounds;
      continue;
    }
    rounds = 0;
    if (!AskStore(std::move(step))) return;
  }
}

Session::Step Session::ChooseStep(bool yield) {
  MutexLock lock(mutex_);
  if (queue_.round().empty()) {
    if (queue_.last_waiting() == nullptr) {
      state_ = State::kIdle;
      CountBytes(cached_ ? sizeof(Session) + cached_->heap_bytes() : 0);
      const bool spare = table_.has_spares && !IsVacant() && HasShortGame();
      return GoIdle{IsVacant(), spare && !std::exchange(reported_spare_, true)};
    }
    queue_.BeginRound();
    if (cached_ && cached_->freshness == Freshness::kCurrent)
      cached_->freshness = Freshness::kUnchecked;
  }
  const Request& first = *queue_.round().front();
  if (erasing_damaged_) return EraseDamaged{};
  if (!cached_) return Load{Demoted(queue_.priority()), first.creates};
  // A move needs no refresh first, because its commit finds out whether the copy was behind.
  const bool doubtful =
      cached_->freshness == Freshness::kInDoubt || cached_->freshness == Freshness::kPartial;
  if (yield || doubtful || (first.kind == Request::Kind::kRead && MayBeBehind()))
    return NewRefresh();
  return JudgeRound();
}

Session::Step Session::JudgeRound() {
  Game& game = cached_->game;
  GameTransaction transaction{*this, cached_->key, cached_->record, game};
  const Time serving_since = table_.ServingSince();
  for (const std::unique_ptr<Request>& judged : queue_.round()) {
    Request& request = *judged;
    transaction.now = request.time;
    game.EnforceDeadline(transaction.now, serving_since);
    if (request.access_check)
      request.access_status = (*request.access_check)(cached_->record.get(), Player::kNobody);
    if (request.access_status.ok()) request.Judge(transaction);
  }

  cached_->erasing = transaction.effect == GameTransaction::Effect::kErase;
  if (game.length() > cached_->committed || transaction.effect != GameTransaction::Effect::kNone) {
    const GameStatus status = game.status();
    // With the outage grace in its deadline, a game is not swept again until that has run out.
    const IndexedState indexed{status.state(), game.TimeoutTime(serving_since),
                               game.last_activity()};
    // The opponent's clock is already running, so a move must not hide among a batch of others.
    const bool timed_move = status.turn_deadline && IsMove(queue_.priority()) &&
                            game.length() - cached_->committed == 1;
    // The saved deadline is at most the last turn's, unless an outage grace has raised it.
    const bool deadline_is_later =
        indexed.deadline && game.rules().clock.outage_grace == Duration::zero() &&
        indexed.deadline >= game.StatusAfter(cached_->committed).turn_deadline;
    return Commit{timed_move ? Priority::kMove : queue_.priority(),
                  {cached_->key, cached_->committed, game.log().After(cached_->committed), indexed,
                   cached_->erasing, status.over() ? std::make_shared<GameStatus>(status) : nullptr,
                   deadline_is_later}};
  }
  if (MayBeBehind()) return NewRefresh();
  return Answer{};
}

bool Session::MayBeBehind() const {
  return cached_->freshness != Freshness::kCurrent &&
         (table_.store.shared() || !table_.store.health().ok());
}

Session::Refresh Session::NewRefresh() const {
  const bool partial = cached_->freshness == Freshness::kPartial;
  return {partial ? Demoted(queue_.priority()) : queue_.priority(), cached_->key,
          cached_->committed};
}

template <typename Result>
auto Session::ThenServe(void (Session::*on_result)(absl::StatusOr<Result>),
                        std::optional<uint32_t> ticket) {
  return [this, self = shared_from_this(), on_result, ticket](absl::StatusOr<Result> result) {
    if (ticket) {
      MutexLock lock(mutex_);
      if (read_ticket_ != ticket) return;
      ++read_ticket_;
      state_ = State::kServing;
    }
    (this->*on_result)(std::move(result));
    if (handed_over_.exchange(true)) Serve();
  };
}

bool Session::AskStore(Step step) {
  Store& store = table_.store;
  std::optional<uint32_t> ticket;  // For a wait that can be abandoned.
  const auto take_ticket = [&](Priority priority) {
    MutexLock lock(mutex_);
    if (!IsMove(priority)) ticket = read_ticket_;
    return ticket;
  };
  handed_over_.store(false, std::memory_order_relaxed);
  if (auto* commit = std::get_if<Commit>(&step)) {
    store.Commit(std::move(commit->change), commit->priority, ThenServe(&Session::OnCommitted, {}));
  } else if (std::holds_alternative<EraseDamaged>(step)) {
    store.EraseDamaged(id_, ThenServe(&Session::OnErasedDamaged, {}));
  } else if (const auto* refresh = std::get_if<Refresh>(&step)) {
    store.ReadAfter(refresh->key, refresh->length, refresh->priority,
                    ThenServe(&Session::OnRefreshed, take_ticket(refresh->priority)));
  } else if (const auto& [priority, creating] = std::get<Load>(step); creating) {
    store.Create(creating, ThenServe(&Session::OnLoaded, {}));
  } else {
    store.Load(id_, priority, ThenServe(&Session::OnLoaded, take_ticket(priority)));
  }
  if (handed_over_.exchange(true)) return true;
  if (!ticket) return false;

  MutexLock lock(mutex_);
  if (read_ticket_ != ticket) return false;  // The callback has come after all.
  state_ = State::kAwaitingRead;
  return AbandonReadForMove();
}

bool Session::AbandonReadForMove() {
  if (state_ != State::kAwaitingRead || !IsMove(queue_.priority())) return false;
  ++read_ticket_;
  queue_.AbandonRound();
  state_ = State::kServing;
  return true;
}

void Session::OnLoaded(absl::StatusOr<std::optional<StoredGame>> stored) {
  if (!stored.ok()) return AnswerRound(stored.status());
  if (!stored->has_value()) return AnswerRound(GameNotFound(id_));
  auto& [key, record, log] = **stored;
  CachedGame loaded{key, record, Game(record->rules, record->create_time),
                    record->rules.opening_length()};
  if (absl::Status status = loaded.CatchUp(log); !status.ok()) return AnswerRound(status);
  MutexLock lock(mutex_);
  cached_ = std::move(loaded);
}

void Session::OnRefreshed(absl::StatusOr<std::optional<LogSlice>> slice) {
  absl::Status status = slice.status();
  if (status.ok()) {
    MutexLock lock(mutex_);
    const bool deleted = !slice->has_value();
    if (deleted) {
      cached_.reset();  // The round goes on with a Load, because a new game may have the id by now.
    } else {
      status = cached_->CatchUp(**slice);
    }
    if (deleted || !(*slice)->entries.empty()) WakeWatchers();
  }
  if (!status.ok()) AnswerRound(status);
}

void Session::OnCommitted(absl::StatusOr<bool> committed) {
  {
    MutexLock lock(mutex_);
    if (committed.ok() && *committed) {
      cached_->committed = cached_->game.length();
      if (cached_->erasing) cached_.reset();
      WakeWatchers();
    } else {
      cached_->game.Truncate(cached_->committed);
      cached_->freshness = Freshness::kInDoubt;
    }
  }
  const bool lost_race = committed.ok() && !*committed;
  if (!lost_race) AnswerRound(committed.status());
}

void Session::OnErasedDamaged(absl::StatusOr<bool> erased) {
  if (erased.ok()) {
    MutexLock lock(mutex_);
    cached_.reset();
    WakeWatchers();
  }
  AnswerRound(erased.ok() && !*erased ? GameNotFound(id_) : erased.status());
}

void Session::AnswerRound(const absl::Status& result) {
  const absl::Status outcome = ReportDamage(id_, result);
  RequestQueue::Requests round;
  {
    MutexLock lock(mutex_);
    erasing_damaged_ = !erasing_damaged_ && absl::IsDataLoss(result) && queue_.round()[0]->erases;
    if (erasing_damaged_) return;
    round = queue_.EndRound();
  }
  for (const auto& request : round) {
    if (request->access_check && absl::IsNotFound(outcome)) {
      request->Answer((*request->access_check)(nullptr, Player::kNobody));
    } else {
      request->Answer(outcome.ok() ? request->access_status : outcome);
    }
  }
}

void Session::WakeWatchers() {
  if (!watchers_) return;
  for (Watcher& watcher : *watchers_) {
    if (std::exchange(watcher.waiting, false)) watcher.wake();
  }
}

}  // namespace tictactoe::service
