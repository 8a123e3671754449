#include "service/engine/game.h"

#include <algorithm>

#include "service/base/refusal.h"

namespace tictactoe::service {

Game::Game(const Rules& resolved, Time create_time)
    : create_time_(create_time), position_(resolved) {
  if (resolved.clock.limits_time()) {
    timekeeper_ = std::make_unique<Timekeeper>(resolved.clock, create_time);
  }
}

absl::StatusOr<GameStatus> Game::Play(Move move, int number, Time now) {
  const int next = static_cast<int>(moves().size()) + 1;
  if (number > 0 && number < next) {
    const Move played = moves()[number - 1].move();
    if (played == move) return StatusAfter(number);
    return Refusal(reason::kMoveNumberConflict, "move ", number, " was ", Name(played.cell), " by ",
                   Name(played.player), "; the next is move ", next);
  }
  if (number != 0 && number != next) {
    return Refusal(reason::kMoveNumberConflict, "the next is move ", next, ", not ", number);
  }
  if (absl::Status refusal = CheckMove(move); !refusal.ok()) return refusal;
  Append(PlayedMove{now, move.player, static_cast<int16_t>(move.cell.row),
                    static_cast<int16_t>(move.cell.col)});
  return status();
}

absl::StatusOr<GameStatus> Game::Resign(Player player, Time now) {
  if (end_reason() == EndReason::kResignation && log_.ending->loser == player) return status();
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  Append(Ending{now, EndReason::kResignation, player});
  return status();
}

void Game::EnforceDeadline(Time now) {
  if (timekeeper_ && end_reason() == EndReason::kNone && now > timekeeper_->Deadline(moves())) {
    Append(Ending{now, EndReason::kTimeout, OnTurnAfter(length())});
  }
}

absl::Status Game::Replay(const GameLog& entries) {
  for (const PlayedMove& played : entries.moves) {
    if (absl::Status refusal = CheckMove(played.move()); !refusal.ok()) return refusal;
    Append(played);
  }
  if (!entries.ending) return absl::OkStatus();
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  Append(*entries.ending);
  return absl::OkStatus();
}

void Game::Truncate(int length) {
  if (length < log_.length()) log_.ending.reset();
  for (; std::ssize(log_.moves) > length; log_.moves.pop_back()) {
    position_.Undo(log_.moves.back().move());
  }
  if (timekeeper_) timekeeper_->Truncate(log_.length());
}

GameStatus Game::StatusAfter(int length) const {
  GameStatus status{.end_reason = length == log_.length() ? end_reason() : EndReason::kNone,
                    .move_count = std::min<int>(length, moves().size())};
  if (!status.over()) {
    status.next_player = OnTurnAfter(length);
    if (timekeeper_) status.turn_deadline = timekeeper_->Deadline(moves().first(length));
  } else if (log_.ending) {
    status.winner = Opponent(log_.ending->loser);
  } else if (position_.winning_line()) {
    status.winner = moves().back().player;
    status.winning_line = position_.winning_line();
  }
  if (rules().clock.total > Duration::zero()) {
    auto& left = status.time_left.emplace(timekeeper_->TimeLeft(length));
    if (rules().turn_order == TurnOrder::kPlayerTwoFirst) std::swap(left[0], left[1]);
  }
  return status;
}

absl::StatusOr<Turn> Game::TurnOf(Player player) const {
  if (player == Player::kNobody) player = status().next_player;
  if (player == Player::kNobody) player = Player::kOne;
  if (absl::Status refusal = CheckTurn(player); !refusal.ok()) return refusal;
  return position_.TurnOf(player);
}

absl::Status Game::CheckTurn(Player player) const {
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  if (OnTurnAfter(length()) != Opponent(player)) return absl::OkStatus();
  return Refusal(reason::kNotYourTurn, Name(Opponent(player)), " is to move");
}

Time Game::last_activity() const {
  if (log_.ending) return log_.ending->time;
  return moves().empty() ? create_time_ : moves().back().time;
}

size_t Game::heap_bytes() const {
  return log_.moves.capacity() * sizeof(PlayedMove) + position_.heap_bytes() +
         (timekeeper_ ? sizeof(Timekeeper) + timekeeper_->heap_bytes() : 0);
}

std::vector<std::string> Game::BoardRows() const {
  std::vector<std::string> rows(rules().rows, std::string(rules().cols, '.'));
  for (const PlayedMove& move : moves()) rows[move.row][move.col] = "XO"[IndexOf(move.player)];
  return rows;
}

absl::Status Game::CheckInProgress() const {
  const EndReason ended_by = end_reason();
  if (ended_by == EndReason::kNone) return absl::OkStatus();
  if (ended_by == EndReason::kBoardFull) return Refusal(reason::kGameOver, "the game is a draw");
  return Refusal(reason::kGameOver, Name(status().winner), " has won",
                 ended_by == EndReason::kResignation ? " by resignation" : "",
                 ended_by == EndReason::kTimeout ? " on time" : "");
}

absl::Status Game::CheckMove(Move move) const {
  // The API puts CELL_OFF_BOARD before NOT_YOUR_TURN, and every other foul after it.
  absl::Status status = rules().Contains(move.cell) ? CheckTurn(move.player) : CheckInProgress();
  return status.ok() ? position_.CheckLegal(move) : status;
}

// An entry is never earlier than the one before, though wall clocks step back and replicas' differ.
void Game::Append(PlayedMove move) {
  move.time = std::max(move.time, last_activity());
  if (timekeeper_) timekeeper_->Charge(moves(), move.time, /*earns_increment=*/true);
  log_.moves.push_back(move);
  position_.Place(move.move());
}

void Game::Append(Ending ending) {
  ending.time = std::max(ending.time, last_activity());
  if (timekeeper_) timekeeper_->Charge(moves(), ending.time, /*earns_increment=*/false);
  log_.ending = ending;
}

EndReason Game::end_reason() const {
  if (log_.ending) return log_.ending->reason;
  if (position_.winning_line()) return EndReason::kLine;
  return position_.full() ? EndReason::kBoardFull : EndReason::kNone;
}

Player Game::OnTurnAfter(int move_count) const {
  const TurnOrder order = rules().turn_order;
  if (order == TurnOrder::kFree) return Player::kNobody;
  if (move_count > 0) return Opponent(moves()[move_count - 1].player);
  if (order == TurnOrder::kAlternate) return Player::kNobody;
  return order == TurnOrder::kPlayerOneFirst ? Player::kOne : Player::kTwo;
}

}  // namespace tictactoe::service
