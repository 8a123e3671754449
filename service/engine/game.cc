#include "service/engine/game.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/base/status_macros.h"
#include "service/engine/renju.h"

namespace tictactoe::service {
namespace {

bool IsRetryOf(const Entry& played, Move move) {
  return !played.takes_back() && played.player == move.player && played.col == move.cell.col &&
         (move.drop || played.row == move.cell.row);
}

absl::string_view HowItWasWon(EndReason reason) {
  switch (reason) {
    case EndReason::kResignation:
      return " by resignation";
    case EndReason::kTimeout:
      return " on time";
    case EndReason::kForfeit:
      return " by forfeit";
    case EndReason::kIllegalMove:
      return " by the other's illegal move";
    default:
      return "";
  }
}

}  // namespace

Game::Game(const Rules& resolved, Moment created)
    : create_time_(created.time), position_(resolved) {
  if (resolved.clock.limits_time()) {
    timekeeper_ = std::make_unique<Timekeeper>(resolved, created);
  }
  for (int index = 0; index < resolved.opening_length(); ++index) {
    Append(Entry::Of(resolved.OpeningMove(index), create_time_), std::nullopt);
  }
}

absl::StatusOr<GameStatus> Game::Play(Move move, int number, Moment now) {
  if (move.drop && !rules().gravity) {
    return Refusal(reason::kInvalidRequest, "drop needs a game with gravity; give a row instead");
  }
  const int next = move_count() + 1;
  if (number > 0 && number < next && IsRetryOf(moves()[number - 1], move))
    return StatusAfter(number);
  if (number != 0 && number != next) return NumberConflict(number);
  if (number == next && illegal_move() == move) return status();

  if (absl::Status refusal = CheckMove(move); !refusal.ok()) {
    if (!rules().illegal_move_loses || !CheckTurn(move.player).ok()) return refusal;
    return End({EndReason::kIllegalMove, move.player, {std::string(refusal.message()), move}}, now);
  }
  if (move.drop) move.cell = position_.LandingCell(move.cell.col);
  Append(Entry::Of(move, now.time), TimingAt(now));
  return StatusAfter(length());
}

absl::StatusOr<GameStatus> Game::TakeBack(int count, int number, Moment now) {
  const int next = move_count() + 1;
  if (number > 0 && count <= next - number &&
      std::ranges::all_of(moves().subspan(number - 1, count), &Entry::takes_back)) {
    return StatusAfter(number + count - 1);
  }
  if (number != 0 && number != next) return NumberConflict(number);
  RETURN_IF_ERROR(CheckTakeBack(count));
  for (int lifted = 0; lifted < count; ++lifted) Append(NextTakeBack(now.time), TimingAt(now));
  return StatusAfter(length());
}

absl::StatusOr<GameStatus> Game::End(Ending ending, Moment now) {
  const bool is_retry = details_ && *details_ == ending.details &&
                        log_.back().end_reason == ending.reason &&
                        log_.back().player == ending.loser;
  if (is_retry) return status();
  RETURN_IF_ERROR(CheckInProgress());
  Append({now.time, ending.loser, 0, 0, Entry::Kind::kEnding, ending.reason}, TimingAt(now),
         ending.details);
  return status();
}

std::optional<Time> Game::MonotonicDeadline(int length) const {
  const std::optional<Moment> deadline = DeadlineAfter(length);
  if (!deadline) return std::nullopt;
  return timekeeper_->outages().Monotonic(*deadline);
}

void Game::EnforceDeadline(Moment now) {
  if (const std::optional<Moment> limit = deadline(); limit && now > *limit) {
    End({EndReason::kTimeout, OnTurnAfter(move_count())}, now).IgnoreError();
  }
}

absl::Status Game::Replay(absl::Span<const Entry> entries, absl::Span<const Timing> timings,
                          const EndingDetails& details) {
  const size_t without_timing = entries.size() - timings.size();
  for (size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    if (entry.ends_game()) RETURN_IF_ERROR(CheckInProgress());
    if (entry.kind == Entry::Kind::kMove) RETURN_IF_ERROR(CheckMove(entry.move()));
    if (entry.takes_back()) {
      RETURN_IF_ERROR(CheckTakeBack(1));
      if (entry != NextTakeBack(entry.time))
        return Refusal(reason::kCannotTakeBack, Name(entry.move().cell), " is not the latest mark");
    }
    Append(entry, i < without_timing ? std::nullopt : std::optional(timings[i - without_timing]),
           details);
  }
  return absl::OkStatus();
}

void Game::Truncate(int length) {
  for (; std::ssize(log_) > length; log_.pop_back()) {
    const Entry& latest = log_.back();
    if (latest.ends_game()) {
      details_.reset();
    } else if (latest.takes_back()) {
      position_.Place(latest.move());
      take_backs_.RemoveLatest();
    } else {
      position_.Undo(latest.move());
    }
  }
  if (timekeeper_) timekeeper_->Truncate(log_.size());
}

GameStatus Game::StatusAfter(int length) const {
  const int count = std::min(length, move_count());
  GameStatus status{.end_reason = length == std::ssize(log_) ? end_reason() : EndReason::kNone,
                    .move_count = count,
                    .taken_back = take_backs_.CountAfter(count)};
  if (!status.over()) {
    status.next_player = OnTurnAfter(count);
    if (timekeeper_) status.turn_deadline = timekeeper_->FirstDeadline(count);
  } else if (details_) {
    if (log_.back().player != Player::kNobody) status.winner = Opponent(log_.back().player);
    status.note = details_->note;
  } else if (position_.winning_line()) {
    status.winner = log_.back().player;
    status.winning_line = position_.winning_line();
  }
  if (status.over()) status.end_time = last_activity();
  if (rules().clock.total > Duration::zero()) {
    auto& left = status.time_left.emplace(timekeeper_->TimeLeft(length));
    if (rules().turn_order == TurnOrder::kPlayerTwoFirst) std::swap(left[0], left[1]);
  }
  if (const int latest = rules().gravity ? take_backs_.LatestMarkAfter(count) : 0; latest > 0) {
    status.last_cell = log_[latest - 1].move().cell;
  }
  return status;
}

GameStatus Game::PresentStatus(int length) const {
  GameStatus status = StatusAfter(length);
  if (status.turn_deadline) status.turn_deadline = DeadlineAfter(length)->time;
  return status;
}

absl::Span<const Timing> Game::timings() const {
  return timekeeper_ ? timekeeper_->timings() : absl::Span<const Timing>();
}

absl::StatusOr<Turn> Game::TurnOf(Player player) const {
  if (player == Player::kNobody) player = OnTurnAfter(move_count());
  if (player == Player::kNobody) player = Player::kOne;
  RETURN_IF_ERROR(CheckTurn(player));
  return position_.TurnOf(player);
}

const Bot* Game::bot_on_turn() const {
  if (rules().bots.empty() || over()) return nullptr;
  return rules().BotOf(OnTurnAfter(move_count()));
}

size_t Game::heap_bytes() const {
  return log_.capacity() * sizeof(Entry) + (details_ ? details_->note.size() : 0) +
         position_.heap_bytes() + take_backs_.heap_bytes() +
         (timekeeper_ ? sizeof(Timekeeper) + timekeeper_->heap_bytes() : 0);
}

std::vector<std::string> Game::BoardRows(int move_count) const {
  std::vector<std::string> rows(rules().rows, std::string(rules().cols, '.'));
  for (const Entry& move : moves().subspan(0, move_count)) {
    rows[move.row][move.col] = move.takes_back() ? '.' : "XO"[IndexOf(move.player)];
  }
  return rows;
}

std::vector<Cell> Game::ForbiddenCells(const GameStatus& status) const {
  if (!rules().renju || status.next_player != Player::kOne) return {};
  Board board(rules());
  for (const Entry& entry : moves().subspan(0, status.move_count)) {
    if (entry.takes_back()) {
      board.Remove(entry.move());
    } else {
      board.Place(entry.move());
    }
  }
  std::vector<Cell> forbidden;
  for (int index = 0; index < rules().area(); ++index) {
    const Cell cell{index / rules().cols, index % rules().cols};
    if (board.IsFree(cell) && FindRenjuFoul(board, cell) != RenjuFoul::kNone)
      forbidden.push_back(cell);
  }
  return forbidden;
}

absl::Status Game::CheckInProgress() const {
  if (end_reason() == EndReason::kNone) return absl::OkStatus();
  const GameStatus end = status();
  if (end.state() == GameState::kAborted) return Refusal(reason::kGameOver, "the game was aborted");
  if (end.state() == GameState::kDrawn) return Refusal(reason::kGameOver, "the game is a draw");
  return Refusal(reason::kGameOver, Name(end.winner), " has won", HowItWasWon(end.end_reason));
}

absl::Status Game::CheckTurn(Player player) const {
  RETURN_IF_ERROR(CheckInProgress());
  if (OnTurnAfter(move_count()) != Opponent(player)) return absl::OkStatus();
  return Refusal(reason::kNotYourTurn, Name(Opponent(player)), " is to move");
}

absl::Status Game::CheckMove(Move move) const {
  // The API puts CELL_OFF_BOARD before NOT_YOUR_TURN, and every other foul after it.
  RETURN_IF_ERROR(CheckInProgress());
  if (rules().Contains(move.cell)) RETURN_IF_ERROR(CheckTurn(move.player));
  return position_.CheckLegal(move);
}

absl::Status Game::CheckTakeBack(int count) const {
  RETURN_IF_ERROR(CheckInProgress());
  if (const int standing = marks_beyond_opening(); count > standing) {
    return Refusal(reason::kCannotTakeBack, "count ", count, " is more than the ", standing,
                   " on the board", rules().opening.empty() ? "" : " beyond the opening");
  }
  if (const int used = take_backs_.CountAfter(move_count()); used + count > TakeBacks::kMaxInGame) {
    return Refusal(reason::kCannotTakeBack, "a game may have ", TakeBacks::kMaxInGame,
                   " take-backs, and this one has had ", used);
  }
  return absl::OkStatus();
}

absl::Status Game::NumberConflict(int number) const {
  const int next = move_count() + 1;
  if (number < 1 || number > next) {
    return Refusal(reason::kMoveNumberConflict, "the next is move ", next, ", not ", number);
  }
  const Entry& played = log_[number - 1];
  return Refusal(reason::kMoveNumberConflict, "move ", number,
                 played.takes_back() ? " took back " : " was ", Name(played.move().cell), " by ",
                 Name(played.player), "; the next is move ", next);
}

Entry Game::NextTakeBack(Time time) const {
  const Entry& lifted = log_[take_backs_.LatestMarkAfter(move_count()) - 1];
  return {time, lifted.player, lifted.row, lifted.col, Entry::Kind::kTakeBack};
}

std::optional<Timing> Game::TimingAt(Moment now) const {
  if (!timekeeper_) return std::nullopt;
  return timekeeper_->TimingAt(now);
}

void Game::Append(Entry entry, std::optional<Timing> timing, const EndingDetails& details) {
  // An entry is never earlier than the one before, though the wall clock can jump back.
  entry.time = std::max(entry.time, last_activity());
  if (timekeeper_) timekeeper_->Add(entry, timing ? *timing : timekeeper_->InferTiming(entry));
  log_.push_back(entry);
  if (entry.ends_game()) {
    details_ = std::make_unique<EndingDetails>(details);
  } else if (entry.takes_back()) {
    position_.Undo(entry.move());
    take_backs_.Add(length());
  } else {
    position_.Place(entry.move());
  }
}

std::optional<Moment> Game::DeadlineAfter(int length) const {
  if (!timekeeper_ || (length == std::ssize(log_) && over())) return std::nullopt;
  return timekeeper_->Deadline(length);
}

EndReason Game::end_reason() const {
  if (details_) return log_.back().end_reason;
  if (position_.winning_line()) return EndReason::kLine;
  return position_.full() ? EndReason::kBoardFull : EndReason::kNone;
}

Player Game::OnTurnAfter(int count) const {
  const TurnOrder order = rules().turn_order;
  if (order == TurnOrder::kFree) return Player::kNobody;
  if (count > 0) {
    const Entry& latest = log_[count - 1];
    return latest.takes_back() ? latest.player : Opponent(latest.player);
  }
  if (order == TurnOrder::kAlternate) return Player::kNobody;
  return rules().opener();
}

}  // namespace tictactoe::service
