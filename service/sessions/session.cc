#include "service/sessions/session.h"

#include <algorithm>

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

// A round's answers are all held until it ends, and each may be a whole board.
constexpr std::ptrdiff_t kMaxRoundSize = 64;
// A stream of reads needs no I/O, so it could keep the thread that other games' commits are
// answered on. After this many rounds the session queues up at the store like everyone else.
constexpr int kMaxRoundsInARow = 4;

// Appends stored entries, all or none.
absl::Status ReplayAll(const std::string& id, absl::Span<const Entry> entries, Game& game) {
  const int length = game.length();
  for (const Entry& entry : entries) {
    if (const absl::Status status = game.Replay(entry); !status.ok()) {
      const int damaged = game.length() + 1;
      game.Truncate(length);
      return Refusal(reason::kStoreUnavailable, "stored entry ", damaged, " of game ", id,
                     " breaks its rules (", status.message(), ")");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status GameNotFound(absl::string_view id) {
  return Refusal(reason::kGameNotFound, "there is no game ", id);
}

bool Session::Submit(std::unique_ptr<Request>& request) {
  {
    MutexLock lock(mutex_);
    if (retired_) return false;
    used_ = true;
    requests_.push_back(std::move(request));
    if (std::exchange(serving_, true)) return true;
  }
  Serve();
  return true;
}

std::shared_ptr<const GameRecord> Session::Peek() {
  MutexLock lock(mutex_);
  return copy_ ? copy_->record : nullptr;
}

void Session::Recheck() {
  {
    MutexLock lock(mutex_);
    // A round in progress may be about to add a watcher. One that has yet to begin does the job.
    if (!serving_ && (!watchers_ || !copy_)) return;
    if (std::ssize(requests_) > round_size_) return;
  }
  std::unique_ptr<Request> look = NewRead<bool>([](GameTransaction&) { return true; }, [](auto) {});
  std::ignore = Submit(look);  // A retired session has no watchers.
}

bool Session::RetireIfIdle(bool spare_used) {
  MutexLock lock(mutex_);
  if (std::exchange(used_, false) && spare_used) return false;
  return retired_ = !serving_ && !watchers_;
}

bool Session::RetireIfVacant() {
  MutexLock lock(mutex_);
  return retired_ = !serving_ && !copy_;
}

void Session::Serve() {
  for (int rounds = 0;;) {
    Step step = Plan(/*yield=*/rounds >= kMaxRoundsInARow);
    if (const auto* rest = std::get_if<Rest>(&step)) {
      if (rest->vacant) host_.OnVacant(id_);
      return;
    }
    if (std::holds_alternative<Answer>(step)) {
      AnswerRound(absl::OkStatus());
      ++rounds;
      continue;
    }
    rounds = 0;
    handed_over_.store(false, std::memory_order_relaxed);
    StartIo(std::move(step));
    if (!handed_over_.exchange(true)) return;
  }
}

Session::Step Session::Plan(bool yield) {
  MutexLock lock(mutex_);
  if (requests_.empty()) {
    serving_ = false;
    return Rest{.vacant = !copy_};
  }
  if (round_size_ == 0) {
    round_size_ = 1;
    while (round_size_ < std::min(std::ssize(requests_), kMaxRoundSize) && !requests_[0]->alone &&
           !requests_[round_size_]->alone) {
      ++round_size_;
    }
    fresh_ = false;
  }
  if (!copy_) return Load{requests_[0]->creates};
  const bool reading = std::any_of(requests_.begin(), requests_.begin() + round_size_,
                                   [](const auto& request) { return request->reads_only; });
  if (suspect_ || yield || (reading && !fresh_ && host_.store.shared()))
    return Refresh{copy_->key, copy_->committed};
  return JudgeRound();
}

Session::Step Session::JudgeRound() {
  Game& game = copy_->game;
  GameTransaction transaction{*this, copy_->key, copy_->record, game, host_.now()};
  game.EnforceDeadline(transaction.now);
  for (const auto& request : absl::MakeSpan(requests_).first(round_size_)) {
    if (request->guard) {
      request->guard_refusal = (*request->guard)(copy_->record.get(), Player::kNobody);
    }
    if (request->guard_refusal.ok()) request->Judge(transaction);
  }

  const absl::Span<const Entry> played = game.log().subspan(copy_->committed);
  copy_->erasing = transaction.verdict == GameTransaction::Verdict::kErase;
  if (!played.empty() || transaction.verdict != GameTransaction::Verdict::kKeep) {
    const GameStatus status = game.status();
    return Change{copy_->key,
                  copy_->committed,
                  {played.begin(), played.end()},
                  {status.state(), status.turn_deadline, game.last_activity()},
                  copy_->erasing};
  }
  if (!fresh_ && host_.store.shared()) return Refresh{copy_->key, copy_->committed};
  return Answer{};
}

template <typename Result>
auto Session::ThenServe(void (Session::*absorb)(absl::StatusOr<Result>)) {
  return [self = shared_from_this(), absorb](absl::StatusOr<Result> result) {
    (self.get()->*absorb)(std::move(result));
    if (self->handed_over_.exchange(true)) self->Serve();
  };
}

void Session::StartIo(Step step) {
  Store& store = host_.store;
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
  Game game(record->rules, record->create_time);
  if (absl::Status status = ReplayAll(id_, log, game); !status.ok()) return AnswerRound(status);

  MutexLock lock(mutex_);
  copy_ = Copy{key, std::move(record), std::move(game), static_cast<int>(log.size())};
  fresh_ = true;
  suspect_ = false;
}

void Session::OnRefreshed(absl::StatusOr<std::optional<std::vector<Entry>>> entries) {
  const absl::Status status = entries.ok() ? CatchUp(*entries) : entries.status();
  if (!status.ok()) AnswerRound(status);
}

absl::Status Session::CatchUp(const std::optional<std::vector<Entry>>& entries) {
  MutexLock lock(mutex_);
  if (entries) {
    if (absl::Status status = ReplayAll(id_, *entries, copy_->game); !status.ok()) return status;
    copy_->committed = copy_->game.length();
    fresh_ = true;
    suspect_ = false;
  } else {
    copy_.reset();  // The round goes on with a load, because a new game may have the id by now.
  }
  if (!entries || !entries->empty()) WakeWatchers();
  return absl::OkStatus();
}

void Session::OnCommitted(absl::StatusOr<bool> committed) {
  {
    MutexLock lock(mutex_);
    if (committed.ok() && *committed) {
      copy_->committed = copy_->game.length();
      if (copy_->erasing) copy_.reset();
      WakeWatchers();
    } else {
      copy_->game.Truncate(copy_->committed);
      suspect_ = true;
    }
  }
  const bool lost_race = committed.ok() && !*committed;
  if (!lost_race) AnswerRound(committed.status());
}

void Session::AnswerRound(const absl::Status& outcome) {
  Requests round;
  {
    MutexLock lock(mutex_);
    const auto end = requests_.begin() + std::exchange(round_size_, 0);
    round.assign(std::move_iterator(requests_.begin()), std::move_iterator(end));
    requests_.erase(requests_.begin(), end);
  }
  for (const auto& request : round) {
    if (request->guard && absl::IsNotFound(outcome)) {
      request->Answer((*request->guard)(nullptr, Player::kNobody));
    } else {
      request->Answer(outcome.ok() ? request->guard_refusal : outcome);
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
