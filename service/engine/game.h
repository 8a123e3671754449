#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "service/engine/game_log.h"
#include "service/engine/position.h"
#include "service/engine/timekeeper.h"

namespace tictactoe::service {

// One game: its log, and the position, turn and clocks that follow from it. Playing an entry,
// taking one back and asking for any past status are all amortised O(1), and memory is O(side +
// moves) beside the Board's index.
//
// Not thread-safe. A player is kOne or kTwo unless a method says otherwise. A refusal changes
// nothing.
class Game {
 public:
  Game(const Rules& resolved, Time create_time);

  // Plays the move and returns the status after it. A `number` other than 0 is the number that
  // the move is to have; if it has been played as that number, this returns what it did then.
  absl::StatusOr<GameStatus> Play(Move move, int number = 0, Time now = {});
  // Resigning again returns the same status.
  absl::StatusOr<GameStatus> Resign(Player player, Time now);
  // Records a timeout if the deadline has passed. Nothing else here judges time, so call it first.
  void EnforceDeadline(Time now);

  // Appends entries that were judged before. Stops at the first that can't follow the log.
  absl::Status Replay(const GameLog& entries);
  // Takes back the entries after the first `length`.
  void Truncate(int length);

  GameStatus status() const { return StatusAfter(length()); }
  // The status when the log had `length` entries.
  GameStatus StatusAfter(int length) const;
  // Refuses a player who may not move now. kNobody stands for whoever is on turn, or else player 1.
  absl::StatusOr<Turn> TurnOf(Player player) const;

  const Rules& rules() const { return position_.rules(); }
  const Position& position() const { return position_; }
  const GameLog& log() const { return log_; }
  int length() const { return log_.length(); }
  absl::Span<const PlayedMove> moves() const { return log_.moves; }
  // When the last entry was made, or else the game.
  Time last_activity() const;
  // About how much it has allocated.
  size_t heap_bytes() const;
  // A string a row, of X, O and dots.
  std::vector<std::string> BoardRows() const;

 private:
  absl::Status CheckInProgress() const;
  absl::Status CheckTurn(Player player) const;
  absl::Status CheckMove(Move move) const;
  void Append(PlayedMove move);
  void Append(Ending ending);
  EndReason end_reason() const;
  Player OnTurnAfter(int move_count) const;

  Time create_time_;
  GameLog log_;
  Position position_;
  std::unique_ptr<Timekeeper> timekeeper_;  // Null without a clock.
};

}  // namespace tictactoe::service
