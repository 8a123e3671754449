#include "service/sessions/session.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/base/status_macros.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {
namespace {

// A stream of reads needs no I/O, so it could keep the thread that other games' commits are
// answered on. After this many rounds the session queues up at the store like everyone else.
constexpr int kMaxRoundsInARow = 4;

// While a bot's turn waits in a long queue, sweeps come back to it ever less often, up to this.
constexpr Duration kMaxTimeForBotsTurn = std::chrono::minutes(1);

// As in IndexedState::deadline.
std::optional<Time> TimeOfNextSweep(const Game& game, const ServiceClock& clock) {
  if (!game.bot_on_turn()) return game.MonotonicDeadline(game.length());
  const ClockReading reading = clock.Read();
  const Duration waited = reading.now.time - game.last_activity();
  return reading.outages->Monotonic(reading.now) +
         std::clamp(waited, kTimeForBotsTurn, kMaxTimeForBotsTurn);
}

// Work on a game that isn't wholly in memory must not delay the games that are.
Priority Demoted(Priority priority) {
  return std::max(priority, IsMove(priority) ? Priority::kSlowMove : Priority::kCold);
}

absl::Status GameNotFound(absl::string_view id) {
  return Refusal(reason::kGameNotFound, "there is no game ", id);
}

}  // namespace

absl::Status CheckAccess(const AccessCheck* check, const GameTransaction& game, Player acting_as) {
  if (check) RETURN_IF_ERROR((*check)(&game, acting_as));
  if (!game.game.rules().BotOf(acting_as)) return absl::OkStatus();
  return Refusal(reason::kNotYourSeat, Name(acting_as), " is a bot, which the server plays");
}

bool Session::Enqueue(std::unique_ptr<Request> request) {
  MutexLock lock(mutex_);
  request->time = table_.clock.Now();  // Under the lock, so that the queue is in order of time.
  queue_.Push(std::move(request));
  if (copy_) {
    // A move reads these beside the session itself.
    __builtin_prefetch(&copy_->record->seats);
    if (!copy_->game.log().empty()) __builtin_prefetch(&copy_->game.log().back());
  }
  return !MustWait() && !std::exchange(serving_, true);
}

void Session::Serve() {
  std::optional<uint32_t> bytes;
  {
    MutexLock lock(mutex_);
    while (!MustWait() && (!queue_.round().empty() || BeginRound())) TakeStep();
    serving_ = false;
    rounds_since_wait_ = 0;
    if (wait_ != Wait::kNothing) return;
    if (copy_) bytes = table_.CachedBytes(copy_->game, sizeof(*this) + copy_->record_bytes);
    // Most moves take no more memory, and then the table has nothing new to decide.
    if (std::exchange(reported_bytes_, bytes) == bytes && bytes) return;
  }
  table_.OnIdle(*this, bytes);
}

void Session::Recheck() {
  {
    MutexLock lock(mutex_);
    // A round in progress may be about to add a watcher.
    if (queue_.empty() && (watch_count == 0 || !copy_)) return;
    // A read that is waiting will refresh the copy anyway, unless its caller can leave.
    const Request* last = queue_.last_waiting();
    if (last && last->kind == Request::Kind::kRead && last->priority == Priority::kRead &&
        !last->caller_gone.stop_possible())
      return;
  }
  table_.Submit({id_}, NewRead<bool>([](GameTransaction&) { return true; }, [](auto) {}));
}

std::shared_ptr<const GameRecord> Session::CachedRecord() {
  MutexLock lock(mutex_);
  return copy_ ? copy_->record : nullptr;
}

absl::Status Session::ReadCopy(const GameRecord& record,
                               absl::FunctionRef<void(const CommittedGame&)> read) {
  MutexLock lock(mutex_);
  if (!copy_ || copy_->record.get() != &record) return GameNotFound(id_);
  read({copy_->game, copy_->committed, copy_->offers});
  return absl::OkStatus();
}

bool Session::IsUnneeded() {
  MutexLock lock(mutex_);
  return !serving_ && queue_.empty() && (watch_count == 0 || !copy_);
}

bool Session::MustWait() {
  if (wait_ == Wait::kAbandonableRead && IsMove(queue_.priority())) {
    wait_ = Wait::kNothing;
    ++wait_number_;
    queue_.AbandonRound();
  }
  return wait_ != Wait::kNothing;
}

bool Session::BeginRound() {
  if (queue_.empty()) return false;
  queue_.BeginRound();
  heartbeat_ = HeartbeatOfRound::kNone;
  if (copy_ && copy_->freshness == Freshness::kCurrent) copy_->freshness = Freshness::kUnchecked;
  return true;
}

bool Session::MayBeBehind() const {
  return copy_->freshness != Freshness::kCurrent &&
         (table_.store.shared() || !table_.store.health().ok()) &&
         !std::ranges::all_of(queue_.round(), &Request::accepts_old_copy);
}

ClockReading Session::ReadClockFor(Request& request) {
  ClockReading clock = table_.clock.Read();
  request.time = clock.Redate(request.time);
  // That heartbeat followed the request, so a later time means that the store's clock has lagged.
  if (heartbeat_ == HeartbeatOfRound::kSucceeded)
    request.time = std::min(request.time, *clock.last_beat);
  return clock;
}

bool Session::SetCreateTime(Request& request) {
  GameRecord& record = *request.creates;
  if (record.rules.clock.limits_time()) {
    const ClockReading clock = ReadClockFor(request);
    if (heartbeat_ == HeartbeatOfRound::kNone && !clock.Covers(request.time)) return false;
    record.outages_before = request.time.outages_before;
  }
  record.create_time = request.time.time;
  return true;
}

bool Session::EnforceDeadline(Request& request) {
  Game& game = copy_->game;
  if (!game.keeps_time()) return true;
  const ClockReading clock = ReadClockFor(request);
  if (game.SetOutages(clock.outages)) WakeWatchers();
  if (heartbeat_ == HeartbeatOfRound::kNone && !clock.CanJudge(game, request.time)) return false;
  if (heartbeat_ != HeartbeatOfRound::kFailed) game.EnforceDeadline(request.time);
  return true;
}

template <typename Result>
Callback<Result> Session::WaitFor(Wait wait, absl::Status (Session::*on_result)(Result)) {
  wait_ = wait;
  return [self = shared_from_this(), number = ++wait_number_, on_result](auto result) {
    {
      MutexLock lock(self->mutex_);
      if (number != self->wait_number_) return;
      self->wait_ = Wait::kNothing;
      self->rounds_since_wait_ = 0;
      absl::Status status = result.status();
      if (status.ok()) status = (*self.*on_result)(*std::move(result));
      if (!status.ok()) self->outcome_ = status;
      // The thread that called the store may still be serving, as when the store answers at once.
      if (std::exchange(self->serving_, true)) return;
    }
    self->Serve();
  };
}

void Session::TakeStep() {
  const auto is_unwanted = [](const auto& request) {
    return request->caller_gone.stop_requested();
  };
  if (!outcome_ && std::ranges::all_of(queue_.round(), is_unwanted))
    outcome_ = absl::CancelledError();
  if (outcome_) return AnswerRound();
  if (!copy_) return Load();
  // A move needs no refresh first, because its commit finds out whether the copy was behind.
  const bool reads = queue_.round().front()->kind == Request::Kind::kRead;
  if (copy_->freshness >= Freshness::kInDoubt || (reads && MayBeBehind()) ||
      rounds_since_wait_ >= kMaxRoundsInARow) {
    return Refresh();
  }
  Judge();
}

void Session::Load() {
  Request& first = *queue_.round().front();
  const std::shared_ptr<const GameRecord> to_create = first.id_was_taken ? nullptr : first.creates;
  if (to_create && !SetCreateTime(first)) return AwaitHeartbeat();
  const Priority priority = Demoted(queue_.priority());
  std::stop_token caller_gone = queue_.round().size() == 1 ? first.caller_gone : std::stop_token();
  auto done = WaitFor(to_create || IsMove(priority) ? Wait::kResult : Wait::kAbandonableRead,
                      &Session::OnLoaded);
  MutexUnlock unlock(mutex_);
  if (to_create) return table_.store.Create(to_create, std::move(done));
  table_.store.Load(id_, priority, std::move(caller_gone), std::move(done));
}

absl::Status Session::OnLoaded(std::optional<StoredGame> stored) {
  if (!stored) {
    Request& first = *queue_.round().front();
    if (!first.creates) return GameNotFound(id_);
    // The game that has the id is loaded next. If that has been deleted by then, the id is free.
    first.id_was_taken = !first.id_was_taken;
    return absl::OkStatus();
  }
  copy_ = Copy{stored->key, stored->record};
  const absl::Status status = OnRefreshed(std::move(stored->log));
  if (!status.ok()) copy_.reset();
  if (status.ok() && queue_.round().front()->creates) QueueAnyBotTurn();
  return status;
}

void Session::Refresh() {
  const bool partial = copy_->freshness == Freshness::kPartial;
  const Priority priority = partial ? Demoted(queue_.priority()) : queue_.priority();
  const GameKey key = copy_->key;
  const int length = copy_->committed;
  copy_->game.Truncate(length);  // Forgets what a failed commit held.
  auto done =
      WaitFor(IsMove(priority) ? Wait::kResult : Wait::kAbandonableRead, &Session::OnRefreshed);
  MutexUnlock unlock(mutex_);
  table_.store.ReadAfter(key, length, priority, std::move(done));
}

absl::Status Session::OnRefreshed(std::optional<LogSlice> slice) {
  if (!slice || !slice->entries.empty() || slice->offers != copy_->offers) WakeWatchers();
  if (!slice) {
    copy_.reset();  // The round goes on with a Load, because a new game may have the id by now.
    return absl::OkStatus();
  }
  const absl::Status status = ReplaySlice(*slice, copy_->game);
  copy_->committed = copy_->game.length();
  copy_->freshness = slice->more || !status.ok() ? Freshness::kPartial : Freshness::kCurrent;
  if (copy_->freshness == Freshness::kCurrent) copy_->offers = std::move(slice->offers);
  return status;
}

void Session::Judge() {
  GameTransaction transaction{*this, copy_->key, copy_->record, copy_->game, copy_->offers};
  for (const std::unique_ptr<Request>& request : queue_.round()) {
    if (!EnforceDeadline(*request)) return AwaitHeartbeat();
    transaction.now = request->time;
    request->access_status = CheckAccess(request->access_check, transaction, request->acting_as);
    if (request->access_status.ok()) request->Judge(transaction);
  }
  if (copy_->game.length() > copy_->committed || transaction.new_offers ||
      transaction.effect != GameTransaction::Effect::kNone) {
    return Commit(transaction);
  }
  if (MayBeBehind()) return Refresh();
  outcome_ = absl::OkStatus();
}

void Session::Commit(GameTransaction& transaction) {
  const bool erases = transaction.effect == GameTransaction::Effect::kErase;
  const Game& game = copy_->game;
  const GameStatus status = game.status();
  const absl::Span<const Entry> entries = game.log().subspan(copy_->committed);
  Change change{copy_->key,
                copy_->committed,
                {entries.begin(), entries.end()},
                {status.state(), TimeOfNextSweep(game, table_.clock), game.last_activity()},
                erases};
  if (status.over() && !entries.empty())
    change.result = std::make_shared<GameResult>(GameResult{status, game.illegal_move()});
  const absl::Span<const Timing> timings = game.timings();
  if (!timings.empty()) change.timings.assign(timings.begin() + copy_->committed, timings.end());
  if (transaction.new_offers) {
    change.offers = std::make_shared<ChangeOfOffers>(
        ChangeOfOffers{copy_->offers, *std::move(transaction.new_offers)});
  }
  copy_->offers_in_flight = change.offers;
  change.game_has_bots = !game.rules().bots.empty();
  // If the last turn had a deadline, the saved one is no later.
  const std::optional<Time> last_deadline = game.MonotonicDeadline(copy_->committed);
  change.deadline_is_later = last_deadline && change.indexed.deadline >= last_deadline;
  // A timed move gets the top priority even if it came in a large batch, because the opponent's
  // clock is already running.
  const bool timed_move = status.turn_deadline && IsMove(queue_.priority()) && entries.size() == 1;
  const Priority priority = timed_move ? Priority::kMove : queue_.priority();

  copy_->freshness = Freshness::kInDoubt;  // Unless the commit holds.
  auto done = WaitFor(Wait::kResult, erases ? &Session::OnErased : &Session::OnCommitted);
  MutexUnlock unlock(mutex_);
  table_.store.Commit(std::move(change), priority, std::move(done));
}

absl::Status Session::OnCommitted(bool applied) {
  if (!applied) return absl::OkStatus();  // The round has lost a race, and goes on with a Refresh.
  if (copy_) {
    copy_->committed = copy_->game.length();
    if (const auto offers = std::move(copy_->offers_in_flight)) copy_->offers = offers->after;
    copy_->freshness = Freshness::kUnchecked;
    QueueAnyBotTurn();
  }
  outcome_ = absl::OkStatus();
  WakeWatchers();
  return absl::OkStatus();
}

absl::Status Session::OnErased(bool applied) {
  if (applied) copy_.reset();
  return OnCommitted(applied);
}

void Session::AwaitHeartbeat() {
  if (copy_) copy_->game.Truncate(copy_->committed);  // The whole round will be judged again.
  auto done = WaitFor(Wait::kResult, &Session::OnHeartbeat);
  MutexUnlock unlock(mutex_);
  table_.clock.Beat(std::move(done));
}

absl::Status Session::OnHeartbeat(bool succeeded) {
  heartbeat_ = succeeded ? HeartbeatOfRound::kSucceeded : HeartbeatOfRound::kFailed;
  // A game whose time can't be judged can still be read, and deleted to make room on a full disk.
  const Request& first = *queue_.round().front();
  if (succeeded || first.kind == Request::Kind::kRead || first.deletes) return absl::OkStatus();
  return StoreIsDown();
}

void Session::AnswerRound() {
  const absl::Status result = *std::exchange(outcome_, std::nullopt);
  const absl::Status outcome = table_.damaged.Report(id_, result);
  // A game that is too damaged to be judged is deleted all the same. That is tried only once.
  if (absl::IsDataLoss(result) && std::exchange(queue_.round().front()->deletes, false)) {
    auto done = WaitFor(Wait::kResult, &Session::OnErased);
    MutexUnlock unlock(mutex_);
    return table_.store.EraseDamaged(id_, std::move(done));
  }
  ++rounds_since_wait_;
  RequestQueue::Requests round = queue_.EndRound();
  MutexUnlock unlock(mutex_);
  for (const auto& request : std::exchange(round, {})) {
    absl::Status answer = outcome.ok() ? request->access_status : absl::OkStatus();
    // Some callers must not learn which games exist.
    if (request->access_check && absl::IsNotFound(outcome))
      answer = (*request->access_check)(nullptr, Player::kNobody);
    answer.Update(outcome);
    request->Answer(answer);
  }
}

void Session::WakeWatchers() {
  if (watch_count > 0) table_.watchers.Wake(this);
}

void Session::QueueAnyBotTurn() {
  if (const Bot* bot = copy_->game.bot_on_turn())
    table_.bot_turns.Add(id_, BotTurns::QueueFor(copy_->game.rules(), *bot));
}

}  // namespace tictactoe::service
