#pragma once

#include <algorithm>
#include <variant>

#include "service/engine/game.h"
#include "tests/service/engine/plain_board.h"
#include "tests/service/sessions/plain_clock.h"

namespace tictactoe::service {

// A whole game as the API's documentation describes it, to hold the service against. It remembers
// each answer that it gave, and shares no logic with the engine.
class PlainGame {
 public:
  // A status with no note for an illegal move, or the reason of a refusal.
  using Answer = std::variant<GameStatus, std::string>;

  PlainGame(const Rules& resolved, Time now)
      : board(resolved.rows, resolved.cols),
        rules_(resolved),
        clock_(resolved.clock),
        latest_(now) {
    if (rules_.turn_order == TurnOrder::kPlayerOneFirst) status.next_player = Player::kOne;
    if (rules_.turn_order == TurnOrder::kPlayerTwoFirst) status.next_player = Player::kTwo;
    ShowClock(now);
    for (const Cell cell : rules_.opening)
      Place({cell, status.next_player}, now, /*is_opening=*/true);
  }

  // These two are as in PlainClock, and `now` is the time after them.
  void Tick(Time now) {
    clock_.Tick();
    ShowClock(now);
    if (status.turn_deadline.value_or(now) < now)
      End({EndReason::kTimeout, status.next_player}, now);
  }
  void Outage(Time now) {
    clock_.Outage();
    ShowClock(now);
  }

  Answer Play(Move move, int number, Time now) {
    if (move.drop && !rules_.gravity) return "INVALID_REQUEST";
    if (number != 0 && number <= std::ssize(log)) {
      const Entry& played = log[number - 1];
      if (move.drop) move = {{played.row, move.cell.col}, move.player};
      return !played.takes_back() && played.move() == move ? answers_[number - 1]
                                                           : Answer("MOVE_NUMBER_CONFLICT");
    }
    if (number > std::ssize(log) + 1) return "MOVE_NUMBER_CONFLICT";
    if (status.over()) return number != 0 && losing_move_ == move ? status : Answer("GAME_OVER");
    const std::string foul = FoulOf(move);
    if (status.next_player == Opponent(move.player))
      return foul == "CELL_OFF_BOARD" ? foul : "NOT_YOUR_TURN";
    if (!foul.empty() && !rules_.illegal_move_loses) return foul;
    if (!foul.empty()) {
      losing_move_ = move;
      return End({EndReason::kIllegalMove, move.player}, now);
    }
    while (move.drop && board.At(move.cell + Cell{1, 0}) == '.') ++move.cell.row;
    Place({move.cell, move.player}, now, /*is_opening=*/false);
    return status;
  }

  Answer TakeBack(int count, int number, Time now) {
    if (number != 0 && number != std::ssize(log) + 1) {
      for (int i = number; i < number + count; ++i) {
        if (i > std::ssize(log) || !log[i - 1].takes_back()) return "MOVE_NUMBER_CONFLICT";
      }
      return answers_[number + count - 2];
    }
    if (status.over()) return "GAME_OVER";
    if (std::ssize(standing_) - count < std::ssize(rules_.opening)) return "CANNOT_TAKE_BACK";
    for (; count > 0; --count) {
      const Move lifted = standing_.back();
      standing_.pop_back();
      board = board.With(lifted.cell, '.');
      ++status.taken_back;
      PassTurn(lifted.player, now, /*by_move=*/false);
      Record(lifted, /*takes_back=*/true);
    }
    return status;
  }

  Answer End(const Ending& ending, Time now) {
    const Player winner =
        ending.loser == Player::kNobody ? Player::kNobody : Opponent(ending.loser);
    if (status.over()) {
      const bool same = status.end_reason == ending.reason && status.winner == winner &&
                        status.note == ending.details.note;
      return same ? status : Answer("GAME_OVER");
    }
    PassTurn(status.next_player, now, /*by_move=*/false);
    status.note = ending.details.note;
    Finish(ending.reason, winner);
    return status;
  }

  // How many marks must be lifted to reach the player's latest, or 0 if none may be.
  int MarksToUndo(Player player) const {
    for (size_t i = standing_.size(); i > rules_.opening.size(); --i) {
      if (standing_[i - 1].player == player) return static_cast<int>(standing_.size() - i) + 1;
    }
    return 0;
  }

  PlainBoard board;
  GameStatus status;
  std::vector<Entry> log;

 private:
  std::string FoulOf(Move move) const {
    const char mark = board.At(move.cell);
    if (mark == '#') return "CELL_OFF_BOARD";
    if (mark != '.') return move.drop ? "COLUMN_FULL" : "CELL_OCCUPIED";
    if (rules_.gravity && !move.drop && board.At(move.cell + Cell{1, 0}) == '.')
      return "CELL_UNSUPPORTED";
    const bool black = rules_.renju && move.player == Player::kOne;
    return black && !board.RenjuFoul(move.cell).empty() ? "FORBIDDEN_MOVE" : "";
  }

  void Place(Move move, Time now, bool is_opening) {
    board = board.With(move.cell, move.player == Player::kOne ? 'X' : 'O');
    standing_.push_back(move);
    PassTurn(Opponent(move.player), now, /*by_move=*/!is_opening);
    const bool exact = rules_.exact_length || (rules_.renju && move.player == Player::kOne);
    for (const Cell step : kDirections) {
      const auto [line, length] = board.Run(move.cell, step);
      if (status.over() || length < rules_.win_length || (exact && length > rules_.win_length))
        continue;
      status.winning_line = line;
      Finish(EndReason::kLine, move.player);
    }
    if (!status.over() && std::ssize(standing_) == rules_.area())
      Finish(EndReason::kBoardFull, Player::kNobody);
    Record(move, /*takes_back=*/false);
  }

  void PassTurn(Player next, Time now, bool by_move) {
    if (rules_.clock.limits_time()) clock_.EndTurn(status.next_player, by_move);
    if (rules_.turn_order != TurnOrder::kFree) status.next_player = next;
    latest_ = std::max(latest_, now);
    ShowClock(now);
  }

  void ShowClock(Time now) {
    if (!rules_.clock.limits_time() || status.over()) return;
    if (rules_.clock.total.count() > 0) status.time_left = clock_.left;
    status.turn_deadline.reset();
    if (const auto until = clock_.UntilDeadline(status.next_player))
      status.turn_deadline = now + *until;
  }

  void Finish(EndReason reason, Player winner) {
    status.end_time = latest_;
    status.end_reason = reason;
    status.winner = winner;
    status.next_player = Player::kNobody;
    status.turn_deadline.reset();
  }

  void Record(Move move, bool takes_back) {
    log.push_back(Entry::Of(move, latest_));
    if (takes_back) log.back().kind = Entry::Kind::kTakeBack;
    ++status.move_count;
    status.last_cell.reset();
    if (rules_.gravity && !standing_.empty()) status.last_cell = standing_.back().cell;
    answers_.push_back(status);
  }

  const Rules rules_;
  PlainClock clock_;
  Time latest_;  // The log's times never fall, though the wall clock does.
  std::vector<Move> standing_;
  std::vector<GameStatus> answers_;  // For each entry of the log.
  std::optional<Move> losing_move_;
};

}  // namespace tictactoe::service
