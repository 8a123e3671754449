#include "service/engine/game.h"

#include <algorithm>

#include "service/base/refusal.h"
#include "service/base/status_macros.h"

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

Game::Game(const Rules& resolved, Time create_time)
    : create_time_(create_time), position_(resolved) {
  if (resolved.clock.limits_time()) {
    timekeeper_ = std::make_unique<Timekeeper>(resolved, create_time);
  }
  for (int index = 0; index < resolved.opening_length(); ++index) {
    Append(Entry::Of(resolved.OpeningMove(index), create_time));
  }
}

absl::StatusOr<GameStatus> Game::Play(Move move, int number, Time now) {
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
  Append(Entry::Of(move, now));
  return status();
}

absl::StatusOr<GameStatus> Game::TakeBack(int count, int number, Time now) {
  const int next = move_count() + 1;
  if (number > 0 && count <= next - number &&
      std::ranges::all_of(moves().subspan(number - 1, count), &Entry::takes_back)) {
    return StatusAfter(number + count - 1);
  }
  if (number != 0 && number != next) return NumberConflict(number);
  RETURN_IF_ERROR(CheckTakeBack(count));
  for (int lifted = 0; lifted < count; ++lifted) Append(NextTakeBack(now));
  return status();
}

absl::StatusOr<GameStatus> Game::End(Ending ending, Time now) {
  const bool is_retry = details_ && *details_ == ending.details &&
                        log_.back().end_reason == ending.reason &&
                        log_.back().player == ending.loser;
  if (is_retry) return status();
  RETURN_IF_ERROR(CheckInProgress());
  Append({now, ending.loser, 0, 0, Entry::Kind::kEnding, ending.reason}, ending.details);
  return status();
}

std::optional<Time> Game::TimeoutTime(Time serving_since) const {
  if (!timekeeper_ || end_reason() != EndReason::kNone) return std::nullopt;
  return timekeeper_->DeadlineWithGrace(moves(), serving_since);
}

void Game::EnforceDeadline(Time now, Time serving_since) {
  if (const std::optional<Time> limit = TimeoutTime(serving_since); limit && now > *limit) {
    End({EndReason::kTimeout, OnTurnAfter(move_count())}, now).IgnoreError();
  }
}

absl::Status Game::Replay(absl::Span<const Entry> entries, const EndingDetails& details) {
  for (const Entry& entry : entries) {
    if (entry.ends_game()) RETURN_IF_ERROR(CheckInProgress());
    if (entry.kind == Entry::Kind::kMove) RETURN_IF_ERROR(CheckMove(entry.move()));
    if (entry.takes_back()) {
      RETURN_IF_ERROR(CheckTakeBack(1));
      if (entry != NextTakeBack(entry.time))
        return Refusal(reason::kCannotTakeBack, Name(entry.move().cell), " is not the latest mark");
    }
    Append(entry, details);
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
    if (timekeeper_) status.turn_deadline = timekeeper_->Deadline(moves().first(count));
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

absl::StatusOr<Turn> Game::TurnOf(Player player) const {
  if (player == Player::kNobody) player = OnTurnAfter(move_count());
  if (player == Player::kNobody) player = Player::kOne;
  RETURN_IF_ERROR(CheckTurn(player));
  return position_.TurnOf(player);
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
  if (const int standing = position_.mark_count() - rules().opening_length(); count > standing) {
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

void Game::Append(Entry entry, const EndingDetails& details) {
  // An entry is never earlier than the one before, though clocks step back and replicas' differ.
  entry.time = std::max(entry.time, last_activity());
  if (timekeeper_) timekeeper_->Charge(log_, entry);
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
  return order == TurnOrder::kPlayerOneFirst ? Player::kOne : Player::kTwo;
}

}  // namespace tictactoe::service
