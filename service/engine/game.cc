#include "service/engine/game.h"

#include <algorithm>

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

std::string Name(Player player) { return absl::StrCat("player ", static_cast<int>(player)); }
std::string Name(Cell cell) { return absl::StrCat("(", cell.row, ", ", cell.col, ")"); }

}  // namespace

Game::Game(const Rules& resolved, Time create_time)
    : rules_(resolved), create_time_(create_time), board_(resolved) {
  if (rules_.rows == rules_.win_length && rules_.cols == rules_.win_length) {
    detector_.emplace<LineCounters>(rules_.rows);
  }
  if (rules_.clock.limits_time()) {
    timekeeper_ = std::make_unique<Timekeeper>(rules_.clock, create_time);
  }
}

absl::StatusOr<GameStatus> Game::Play(Move move, int number, Time now) {
  const int next = MoveCountAfter(length()) + 1;
  if (number > 0 && number < next) {
    const Move played = log_[number - 1].move();
    if (played == move) return StatusAfter(number);
    return Refusal(reason::kMoveNumberConflict, "move ", number, " was ", Name(played.cell), " by ",
                   Name(played.player), "; the next is move ", next);
  }
  if (number != 0 && number != next) {
    return Refusal(reason::kMoveNumberConflict, "the next is move ", next, ", not ", number);
  }
  if (absl::Status refusal = CheckMove(move); !refusal.ok()) return refusal;
  Append({now, Entry::Kind::kMove, move.player, static_cast<int16_t>(move.cell.row),
          static_cast<int16_t>(move.cell.col)});
  return status();
}

absl::StatusOr<GameStatus> Game::Resign(Player player, Time now) {
  if (EndReasonAfter(length()) == EndReason::kResignation && log_.back().player == player) {
    return status();
  }
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  Append({now, Entry::Kind::kResignation, player});
  return status();
}

void Game::EnforceDeadline(Time now) {
  if (timekeeper_ && EndReasonAfter(length()) == EndReason::kNone &&
      now > timekeeper_->Deadline(log_)) {
    Append({now, Entry::Kind::kTimeout, OnTurnAfter(length())});
  }
}

absl::Status Game::Replay(const Entry& entry) {
  absl::Status status =
      entry.kind == Entry::Kind::kMove ? CheckMove(entry.move()) : CheckInProgress();
  if (status.ok()) Append(entry);
  return status;
}

void Game::Truncate(int length) {
  for (; std::ssize(log_) > length; log_.pop_back()) {
    if (timekeeper_) timekeeper_->RefundLast();
    if (log_.back().kind != Entry::Kind::kMove) continue;
    const Move move = log_.back().move();
    if (auto* counters = std::get_if<LineCounters>(&detector_)) {
      counters->Remove(move);
    } else {
      std::get<RunLengths>(detector_).Remove(move, board_);
    }
    board_.Remove(move);
    winning_line_.reset();
  }
}

GameStatus Game::StatusAfter(int length) const {
  GameStatus status{.end_reason = EndReasonAfter(length), .move_count = MoveCountAfter(length)};
  switch (status.end_reason) {
    case EndReason::kNone:
      status.next_player = OnTurnAfter(length);
      if (timekeeper_) status.turn_deadline = timekeeper_->Deadline(log().first(length));
      break;
    case EndReason::kLine:
      status.winner = log_.back().player;
      status.winning_line = winning_line_;
      break;
    case EndReason::kResignation:
    case EndReason::kTimeout:
      status.winner = Opponent(log_.back().player);
      break;
    case EndReason::kBoardFull:
      break;
  }
  if (rules_.clock.total > Duration::zero()) {
    auto& left = status.time_left.emplace(timekeeper_->TimeLeft(length));
    if (rules_.turn_order == TurnOrder::kPlayerTwoFirst) std::swap(left[0], left[1]);
  }
  return status;
}

absl::Status Game::CheckTurn(Player player) const {
  if (absl::Status refusal = CheckInProgress(); !refusal.ok()) return refusal;
  if (OnTurnAfter(length()) != Opponent(player)) return absl::OkStatus();
  return Refusal(reason::kNotYourTurn, Name(Opponent(player)), " is to move");
}

absl::Status Game::CheckInProgress() const {
  const EndReason end_reason = EndReasonAfter(length());
  if (end_reason == EndReason::kNone) return absl::OkStatus();
  if (end_reason == EndReason::kBoardFull) return Refusal(reason::kGameOver, "the game is a draw");
  return Refusal(reason::kGameOver, Name(status().winner), " has won",
                 end_reason == EndReason::kResignation ? " by resignation" : "",
                 end_reason == EndReason::kTimeout ? " on time" : "");
}

std::vector<std::string> Game::BoardRows() const {
  std::vector<std::string> rows(rules_.rows, std::string(rules_.cols, '.'));
  for (const Entry& move : moves()) rows[move.row][move.col] = "XO"[IndexOf(move.player)];
  return rows;
}

absl::Status Game::CheckMove(Move move) const {
  if (EndReasonAfter(length()) != EndReason::kNone) return CheckInProgress();
  const auto [row, col] = move.cell;
  if (row < 0 || row >= rules_.rows) {
    return Refusal(reason::kCellOffBoard, "row ", row, " is outside 0..", rules_.rows - 1);
  }
  if (col < 0 || col >= rules_.cols) {
    return Refusal(reason::kCellOffBoard, "col ", col, " is outside 0..", rules_.cols - 1);
  }
  if (OnTurnAfter(length()) == Opponent(move.player)) return CheckTurn(move.player);
  for (const Player holder : {Player::kOne, Player::kTwo}) {
    if (!board_.Has({move.cell, holder})) continue;
    return Refusal(reason::kCellOccupied, Name(move.cell), " is taken by ", Name(holder));
  }
  return absl::OkStatus();
}

void Game::Append(Entry entry) {
  // Wall clocks step back, and replicas' differ.
  entry.time = std::max(entry.time, last_activity());
  log_.push_back(entry);
  if (timekeeper_) timekeeper_->Charge(log_);
  if (entry.kind != Entry::Kind::kMove) return;
  board_.Place(entry.move());
  if (auto* counters = std::get_if<LineCounters>(&detector_)) {
    winning_line_ = counters->Place(entry.move());
  } else {
    winning_line_ = std::get<RunLengths>(detector_).Place(entry.move(), board_, rules_);
  }
}

int Game::MoveCountAfter(int length) const {
  return length > 0 && log_[length - 1].kind != Entry::Kind::kMove ? length - 1 : length;
}

EndReason Game::EndReasonAfter(int length) const {
  if (length == 0 || length < std::ssize(log_)) return EndReason::kNone;
  if (log_.back().kind == Entry::Kind::kResignation) return EndReason::kResignation;
  if (log_.back().kind == Entry::Kind::kTimeout) return EndReason::kTimeout;
  if (winning_line_) return EndReason::kLine;
  return length == rules_.area() ? EndReason::kBoardFull : EndReason::kNone;
}

Player Game::OnTurnAfter(int length) const {
  if (rules_.turn_order == TurnOrder::kFree) return Player::kNobody;
  if (length > 0) return Opponent(log_[length - 1].player);
  if (rules_.turn_order == TurnOrder::kAlternate) return Player::kNobody;
  return rules_.turn_order == TurnOrder::kPlayerOneFirst ? Player::kOne : Player::kTwo;
}

}  // namespace tictactoe::service
