#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "service/engine/game_log.h"
#include "service/engine/position.h"
#include "service/engine/take_backs.h"
#include "service/engine/timekeeper.h"

namespace tictactoe::service {

// One game: its log, and the position, turn and clocks that follow from it. Playing an entry,
// forgetting one and asking for any past status are all amortised O(1), and memory is O(side +
// moves) beside the Board's index.
//
// Not thread-safe. A player is kOne or kTwo unless a method says otherwise. A refusal changes
// nothing.
class Game {
 public:
  // Plays the opening.
  Game(const Rules& resolved, Time create_time);

  // Plays the move and returns the status after it. A `number` other than 0 is the number that
  // the move is to have; if it has been played as that number, this returns what it did then.
  absl::StatusOr<GameStatus> Play(Move move, int number = 0, Time now = {});
  // Lifts the latest `count` marks, at least one. `number` is as in Play, for the first of them.
  absl::StatusOr<GameStatus> TakeBack(int count, int number = 0, Time now = {});
  // Ending it again in the same way, at any time, returns the same status.
  absl::StatusOr<GameStatus> End(Ending ending);

  // When the player on turn runs out of time, on a server that has had no outage since
  // `serving_since`. Nothing if no clock is running.
  std::optional<Time> TimeoutTime(Time serving_since) const;
  // Records a timeout if that time has passed. Nothing else here judges time, so call it first.
  void EnforceDeadline(Time now, Time serving_since = {});

  // Appends entries that were judged before. Stops at the first that can't follow the log.
  absl::Status Replay(const GameLog& entries);
  // Forgets the entries after the first `length`, which must include the opening.
  void Truncate(int length);

  GameStatus status() const { return StatusAfter(length()); }
  bool over() const { return end_reason() != EndReason::kNone; }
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
  // A string a row, of X, O and dots, as it was after that many moves or as it is.
  std::vector<std::string> BoardRows(int move_count = INT32_MAX) const;

 private:
  absl::Status CheckInProgress() const;
  absl::Status CheckTurn(Player player) const;
  absl::Status CheckMove(Move move) const;
  absl::Status CheckTakeBack(int count) const;
  // For a move or a take-back that can't have that number.
  absl::Status NumberConflict(int number) const;
  // The entry that lifts the latest mark, of which there must be one.
  PlayedMove NextTakeBack(Time time) const;
  void Append(PlayedMove move);
  void Append(Ending ending);
  EndReason end_reason() const;
  Player OnTurnAfter(int count) const;
  int move_count() const { return static_cast<int>(log_.moves.size()); }

  Time create_time_;
  GameLog log_;
  Position position_;
  TakeBacks take_backs_;
  std::unique_ptr<Timekeeper> timekeeper_;  // Null without a clock.
};

}  // namespace tictactoe::service
