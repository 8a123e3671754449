#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "service/engine/board.h"
#include "service/engine/game_status.h"
#include "service/engine/line_counters.h"
#include "service/engine/rules.h"
#include "service/engine/run_lengths.h"
#include "service/engine/timekeeper.h"

namespace tictactoe::service {

// One game: its rules, its log, and what follows from them. Playing an entry, taking one back and
// asking for any past status are all amortised O(1), and memory is O(side + moves) beside the
// Board's index.
//
// Not thread-safe. A `player` argument is always kOne or kTwo. A refusal changes nothing.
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

  // Appends an entry that was judged before. Fails if it can't follow the log.
  absl::Status Replay(const Entry& entry);
  // Takes back the entries after the first `length`.
  void Truncate(int length);

  GameStatus status() const { return StatusAfter(length()); }
  // The status when the log had `length` entries.
  GameStatus StatusAfter(int length) const;
  // Whether the player may move now.
  absl::Status CheckTurn(Player player) const;

  const Rules& rules() const { return rules_; }
  int length() const { return static_cast<int>(log_.size()); }
  absl::Span<const Entry> log() const { return log_; }
  absl::Span<const Entry> moves() const { return log().first(MoveCountAfter(length())); }
  // When the last entry was made, or else the game.
  Time last_activity() const { return log_.empty() ? create_time_ : log_.back().time; }
  // A string a row, of X, O and dots.
  std::vector<std::string> BoardRows() const;

 private:
  absl::Status CheckInProgress() const;
  absl::Status CheckMove(Move move) const;
  void Append(Entry entry);
  int MoveCountAfter(int length) const;
  EndReason EndReasonAfter(int length) const;
  Player OnTurnAfter(int length) const;

  Rules rules_;
  Time create_time_;
  std::vector<Entry> log_;
  Board board_;
  std::variant<RunLengths, LineCounters> detector_;
  std::optional<Line> winning_line_;
  std::unique_ptr<Timekeeper> timekeeper_;  // Null without a clock.
};

}  // namespace tictactoe::service
