#include "service/sessions/session.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {
namespace {

using Freshness = CachedGame::Freshness;

// A stream of reads needs no I/O, so it could keep the thread that other games' commits are
// answered on. After this many rounds the session queues up at the store like everyone else.
constexpr int kMaxRoundsInARow = 4;

}  // namespace

absl::Status GameNotFound(absl::string_view id) {
  return Refusal(reason::kGameNotFound, "there is no game ", id);
}

bool Session::Submit(std::unique_ptr<Request>& request) {
  {
    MutexLock lock(mutex_);
    if (state_ == State::kRetired) return false;
    used_lately_ = true;
    queue_.Push(std::move(request));
    if (std::exchange(state_, State::kServing) == State::kServing) return true;
  }
  Serve();
  return true;
}

std::shared_ptr<const GameRecord> Session::CachedRecord() {
  MutexLock lock(mutex_);
  return cached_ ? cached_->record : nullptr;
}

void Session::Recheck() {
  {
    MutexLock lock(mutex_);
    // A round in progress may be about to add a watcher. A waiting request will refresh the game
    // anyway.
    if (state_ != State::kServing && (!watchers_ || !cached_)) return;
    if (queue_.has_waiting()) return;
  }
  std::unique_ptr<Request> look = NewRead<bool>([](GameTransaction&) { return true; }, [](auto) {});
  std::ignore = Submit(look);  // A retired session has no watchers.
}

bool Session::RetireIfIdle(bool spare_used) {
  MutexLock lock(mutex_);
  if (std::exchange(used_lately_, false) && spare_used) return false;
  if (state_ == State::kIdle && !watchers_) state_ = State::kRetired;
  return state_ == State::kRetired;
}

bool Session::RetireIfVacant() {
  MutexLock lock(mutex_);
  if (state_ == State::kIdle && !cached_) state_ = State::kRetired;
  return state_ == State::kRetired;
}

void Session::Serve() {
  for (int rounds = 0;;) {
    Step step = ChooseStep(/*yield=*/rounds >= kMaxRoundsInARow);
    if (const auto* idle = std::get_if<GoIdle>(&step)) {
      if (idle->vacant) table_.OnVacant(id_);
      return;
    }
    if (std::holds_alternative<Answer>(step)) {
      AnswerRound(absl::OkStatus());
      ++rounds;
      continue;
    }
    rounds = 0;
    handed_over_.store(false, std::memory_order_relaxed);
    AskStore(std::move(step));
    if (!handed_over_.exchange(true)) return;
  }
}

Session::Step Session::ChooseStep(bool yield) {
  MutexLock lock(mutex_);
  if (queue_.round().empty()) {
    if (!queue_.has_waiting()) {
      state_ = State::kIdle;
      return GoIdle{.vacant = !cached_};
    }
    queue_.BeginRound();
    if (cached_ && cached_->freshness == Freshness::kCurrent)
      cached_->freshness = Freshness::kUnchecked;
  }
  if (!cached_) return Load{queue_.round()[0]->creates};
  // A move needs no refresh first, because its commit finds out whether the copy was behind.
  const bool reading = std::ranges::any_of(queue_.round(), &Request::reads_only);
  if (yield || cached_->freshness == Freshness::kInDoubt || (reading && MayBeBehind())) {
    return Refresh{cached_->key, cached_->committed};
  }
  return JudgeRound();
}

bool Session::MayBeBehind() const {
  return cached_->freshness != Freshness::kCurrent && table_.store.shared();
}

Session::Step Session::JudgeRound() {
  Game& game = cached_->game;
  GameTransaction transaction{*this, cached_->key, cached_->record, game, table_.now()};
  game.EnforceDeadline(transaction.now);
  for (const auto& request : queue_.round()) {
    if (request->access_check) {
      request->access_status = (*request->access_check)(cached_->record.get(), Player::kNobody);
    }
    if (request->access_status.ok()) request->Judge(transaction);
  }

  cached_->erasing = transaction.effect == GameTransaction::Effect::kErase;
  if (game.length() > cached_->committed || transaction.effect != GameTransaction::Effect::kNone) {
    const GameStatus status = game.status();
    return Change{cached_->key,
                  cached_->committed,
                  game.log().After(cached_->committed),
                  {status.state(), status.turn_deadline, game.last_activity()},
                  cached_->erasing};
  }
  if (MayBeBehind()) return Refresh{cached_->key, cached_->committed};
  return Answer{};
}

template <typename Result>
auto Session::ThenServe(void (Session::*on_result)(absl::StatusOr<Result>)) {
  return [self = shared_from_this(), on_result](absl::StatusOr<Result> result) {
    (self.get()->*on_result)(std::move(result));
    if (self->handed_over_.exchange(true)) self->Serve();
  };
}

void Session::AskStore(Step step) {
  Store& store = table_.store;
  if (auto* change = std::get_if<Change>(&step)) {
    store.Commit(std::move(*change), ThenServe(&Session::OnCommitted));
  } else if (const auto* refresh = std::get_if<Refresh>(&step)) {
    store.ReadAfter(refresh->key, refresh->length, ThenServe(&Session::OnRefreshed));
  } else if (const auto& creating = std::get<Load>(step).creating) {
    store.Create(creating, ThenServe(&Session::OnLoaded));
  } else {
    store.Load(id_, ThenServe(&Session::OnLoaded));
  }
}

void Session::OnLoaded(absl::StatusOr<std::optional<StoredGame>> stored) {
  if (!stored.ok()) return AnswerRound(stored.status());
  if (!stored->has_value()) return AnswerRound(GameNotFound(id_));
  auto& [key, record, log] = **stored;
  CachedGame loaded{key, record, Game(record->rules, record->create_time)};
  if (absl::Status status = loaded.CatchUp(log); !status.ok()) return AnswerRound(status);
  MutexLock lock(mutex_);
  cached_ = std::move(loaded);
}

void Session::OnRefreshed(absl::StatusOr<std::optional<GameLog>> entries) {
  absl::Status status = entries.status();
  if (status.ok()) {
    MutexLock lock(mutex_);
    const bool deleted = !entries->has_value();
    if (deleted) {
      cached_.reset();  // The round goes on with a Load, because a new game may have the id by now.
    } else {
      status = cached_->CatchUp(**entries);
    }
    if (deleted || !(*entries)->empty()) WakeWatchers();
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

void Session::AnswerRound(const absl::Status& outcome) {
  RequestQueue::Requests round;
  {
    MutexLock lock(mutex_);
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
