#include "service/engine/game.h"

#include <algorithm>

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

bool IsRetryOf(const PlayedMove& played, Move move) {
  return !played.takes_back && played.player == move.player && played.col == move.cell.col &&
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
    timekeeper_ = std::make_unique<Timekeeper>(resolved.clock, create_time);
  }
  for (int index = 0; index < resolved.opening_length(); ++index) {
    Append(PlayedMove::Of(resolved.OpeningMove(index), create_time));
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
  if (number == next && log_.ending && log_.ending->illegal_move == move) return status();

  if (absl::Status refusal = CheckMove(move); !refusal.ok()) {
    if (!rules().illegal_move_loses || !CheckTurn(move.player).ok()) return refusal;
    return End({now, EndReason::kIllegalMove, move.player, std::string(refusal.message()), move});
  }
  if (move.drop) move.cell = position_.LandingCell(move.cell.col);
  Append(PlayedMove::Of(move, now));
  return status();
}

absl::StatusOr<GameStatus> Game::TakeBack(int count, int number, Time now) {
  const int next = move_count() + 1;
  if (number > 0 && count <= next - number &&
      std::ranges::all_of(moves().subspan(number - 1, count), &PlayedMove::takes_back)) {
    return StatusAfter(number + count - 1);
  }
  if (number != 0 && number != next) return NumberConflict(number);
  if (absl::Status refusal = CheckTakeBack(count); !refusal.ok()) return refusal;
  for (int lifted = 0; lifted < count; ++lifted) Append(NextTakeBack(now));
  return status();
}

absl::StatusOr<GameStatus> Game::End(Ending ending) {
  const std::optional<Ending>& ended = log_.ending;
  if (ended && ended->reason == ending.reason && ended->loser == ending.loser &&
      ended->note == ending.note) {
    return status();
  }
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  Append(std::move(ending));
  return status();
}

std::optional<Time> Game::TimeoutTime(Time serving_since) const {
  if (!timekeeper_ || end_reason() != EndReason::kNone) return std::nullopt;
  return timekeeper_->DeadlineWithGrace(moves(), serving_since);
}

void Game::EnforceDeadline(Time now, Time serving_since) {
  if (const std::optional<Time> limit = TimeoutTime(serving_since); limit && now > *limit) {
    Append(Ending{now, EndReason::kTimeout, OnTurnAfter(move_count())});
  }
}

absl::Status Game::Replay(const GameLog& entries) {
  for (const PlayedMove& played : entries.moves) {
    absl::Status refusal = played.takes_back ? CheckTakeBack(1) : CheckMove(played.move());
    if (!refusal.ok()) return refusal;
    if (played.takes_back && played != NextTakeBack(played.time)) {
      return Refusal(reason::kCannotTakeBack, Name(played.move().cell), " is not the latest mark");
    }
    Append(played);
  }
  if (!entries.ending) return absl::OkStatus();
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  Append(*entries.ending);
  return absl::OkStatus();
}

void Game::Truncate(int length) {
  if (length < log_.length()) log_.ending.reset();
  for (; move_count() > length; log_.moves.pop_back()) {
    const PlayedMove& latest = log_.moves.back();
    latest.takes_back ? position_.Place(latest.move()) : position_.Undo(latest.move());
    if (latest.takes_back) take_backs_.RemoveLatest();
  }
  if (timekeeper_) timekeeper_->Truncate(log_.length());
}

GameStatus Game::StatusAfter(int length) const {
  const int count = std::min(length, move_count());
  GameStatus status{.end_reason = length == log_.length() ? end_reason() : EndReason::kNone,
                    .move_count = count,
                    .taken_back = take_backs_.CountAfter(count)};
  if (!status.over()) {
    status.next_player = OnTurnAfter(count);
    if (timekeeper_) status.turn_deadline = timekeeper_->Deadline(moves().first(count));
  } else if (log_.ending) {
    if (log_.ending->loser != Player::kNobody) status.winner = Opponent(log_.ending->loser);
    status.note = log_.ending->note;
  } else if (position_.winning_line()) {
    status.winner = moves().back().player;
    status.winning_line = position_.winning_line();
  }
  if (rules().clock.total > Duration::zero()) {
    auto& left = status.time_left.emplace(timekeeper_->TimeLeft(length));
    if (rules().turn_order == TurnOrder::kPlayerTwoFirst) std::swap(left[0], left[1]);
  }
  if (const int latest = rules().gravity ? take_backs_.LatestMarkAfter(count) : 0; latest > 0) {
    status.last_cell = moves()[latest - 1].move().cell;
  }
  return status;
}

absl::StatusOr<Turn> Game::TurnOf(Player player) const {
  if (player == Player::kNobody) player = OnTurnAfter(move_count());
  if (player == Player::kNobody) player = Player::kOne;
  if (absl::Status refusal = CheckTurn(player); !refusal.ok()) return refusal;
  return position_.TurnOf(player);
}

Time Game::last_activity() const {
  if (log_.ending) return log_.ending->time;
  return moves().empty() ? create_time_ : moves().back().time;
}

size_t Game::heap_bytes() const {
  return log_.moves.capacity() * sizeof(PlayedMove) + (log_.ending ? log_.ending->note.size() : 0) +
         position_.heap_bytes() + take_backs_.heap_bytes() +
         (timekeeper_ ? sizeof(Timekeeper) + timekeeper_->heap_bytes() : 0);
}

std::vector<std::string> Game::BoardRows(int move_count) const {
  std::vector<std::string> rows(rules().rows, std::string(rules().cols, '.'));
  for (const PlayedMove& move : moves().subspan(0, move_count)) {
    rows[move.row][move.col] = move.takes_back ? '.' : "XO"[IndexOf(move.player)];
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
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  if (OnTurnAfter(move_count()) != Opponent(player)) return absl::OkStatus();
  return Refusal(reason::kNotYourTurn, Name(Opponent(player)), " is to move");
}

absl::Status Game::CheckMove(Move move) const {
  // The API puts CELL_OFF_BOARD before NOT_YOUR_TURN, and every other foul after it.
  absl::Status status = rules().Contains(move.cell) ? CheckTurn(move.player) : CheckInProgress();
  return status.ok() ? position_.CheckLegal(move) : status;
}

absl::Status Game::CheckTakeBack(int count) const {
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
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
  const PlayedMove& played = moves()[number - 1];
  return Refusal(reason::kMoveNumberConflict, "move ", number,
                 played.takes_back ? " took back " : " was ", Name(played.move().cell), " by ",
                 Name(played.player), "; the next is move ", next);
}

PlayedMove Game::NextTakeBack(Time time) const {
  const PlayedMove& lifted = moves()[take_backs_.LatestMarkAfter(move_count()) - 1];
  return {time, lifted.player, lifted.row, lifted.col, /*takes_back=*/true};
}

// An entry is never earlier than the one before, though wall clocks step back and replicas' differ.
void Game::Append(PlayedMove move) {
  move.time = std::max(move.time, last_activity());
  if (timekeeper_) {
    using enum Timekeeper::Entry;
    const bool in_opening = move_count() < rules().opening_length();
    timekeeper_->Charge(moves(), move.time,
                        move.takes_back ? kTakeBack
                        : in_opening    ? kOpeningMove
                                        : kMove);
  }
  log_.moves.push_back(move);
  move.takes_back ? position_.Undo(move.move()) : position_.Place(move.move());
  if (move.takes_back) take_backs_.Add(move_count());
}

void Game::Append(Ending ending) {
  ending.time = std::max(ending.time, last_activity());
  if (timekeeper_) timekeeper_->Charge(moves(), ending.time, Timekeeper::Entry::kEnding);
  log_.ending = std::move(ending);
}

EndReason Game::end_reason() const {
  if (log_.ending) return log_.ending->reason;
  if (position_.winning_line()) return EndReason::kLine;
  return position_.full() ? EndReason::kBoardFull : EndReason::kNone;
}

Player Game::OnTurnAfter(int count) const {
  const TurnOrder order = rules().turn_order;
  if (order == TurnOrder::kFree) return Player::kNobody;
  if (count > 0) {
    const PlayedMove& latest = moves()[count - 1];
    return latest.takes_back ? latest.player : Opponent(latest.player);
  }
  if (order == TurnOrder::kAlternate) return Player::kNobody;
  return order == TurnOrder::kPlayerOneFirst ? Player::kOne : Player::kTwo;
}

}  // namespace tictactoe::service
