#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "service/engine/entry.h"
#include "service/engine/position.h"
#include "service/engine/take_backs.h"
#include "service/engine/timekeeper.h"

namespace tictactoe::service {

// A way to end a game that the board hasn't decided.
struct Ending {
  EndReason reason = EndReason::kResignation;
  Player loser = Player::kNobody;  // Nobody for a draw or an abort.
  EndingDetails details;
};

// One game: its log, and the position, turn and clocks that follow from it. Playing an entry,
// forgetting one and asking for any past status are all amortised O(1), and memory is O(side +
// moves) beside the Board's index.
//
// Not thread-safe. A player is kOne or kTwo unless a method says otherwise. A refusal changes
// nothing.
class Game {
 public:
  // Plays the opening.
  Game(const Rules& resolved, Moment created);

  // Plays the move and returns the status after it. A `number` other than 0 is the number that
  // the move is to have; if it has been played as that number, this returns what it did then.
  absl::StatusOr<GameStatus> Play(Move move, int number = 0, Moment now = {});
  // Lifts the latest `count` marks, at least one. `number` is as in Play, for the first of them.
  absl::StatusOr<GameStatus> TakeBack(int count, int number = 0, Moment now = {});
  // Ending the game again in the same way, at any time, returns the same status.
  absl::StatusOr<GameStatus> End(Ending ending, Moment now = {});

  // Whether the game has a clock, and is not over.
  bool keeps_time() const { return timekeeper_ && !over(); }
  // As in Timekeeper. These two are only for a game that keeps time.
  bool SetOutages(const std::shared_ptr<const Outages>& outages) {
    return timekeeper_->SetOutages(outages);
  }
  Moment turn_start() const { return timekeeper_->ClockOfTurn(log_.size()).start; }
  // When the player on turn runs out of time. Nothing if no clock is running.
  std::optional<Moment> deadline() const { return DeadlineAfter(length()); }
  // The same for the turn that follows `length` entries.
  std::optional<Moment> DeadlineAfter(int length) const;
  // That deadline on the scale of Outages::Monotonic.
  std::optional<Time> MonotonicDeadline(int length) const;
  // Records a timeout if the deadline has passed. No other method does, so this comes first.
  void EnforceDeadline(Moment now);

  // Appends entries that were judged before. Stops at the first that can't follow the log.
  // `timings` are for as many of the entries, counted from the last.
  absl::Status Replay(absl::Span<const Entry> entries, absl::Span<const Timing> timings = {},
                      const EndingDetails& details = {});
  // Forgets the entries after the first `length`, which must include the opening.
  void Truncate(int length);

  GameStatus status() const { return PresentStatus(length()); }
  bool over() const { return end_reason() != EndReason::kNone; }
  // The status just as the log came to have `length` entries. It never changes.
  GameStatus StatusAfter(int length) const;
  // The same, but with its deadline moved by the outages since, for a turn that still goes on.
  GameStatus PresentStatus(int length) const;
  // Refuses a player who may not move now. kNobody stands for whoever is on turn, or else player 1.
  absl::StatusOr<Turn> TurnOf(Player player) const;
  // Null unless it is a bot's turn.
  const Bot* bot_on_turn() const;
  // Each gives the refusal that an ending, or such a take-back, would get.
  absl::Status CheckInProgress() const;
  absl::Status CheckTakeBack(int count) const;
  int marks_beyond_opening() const { return position_.mark_count() - rules().opening_length(); }

  const Rules& rules() const { return position_.rules(); }
  const Position& position() const { return position_; }
  absl::Span<const Entry> log() const { return log_; }
  int length() const { return static_cast<int>(log_.size()); }
  // One for each entry, or none if the game has no clock.
  absl::Span<const Timing> timings() const;
  // The log without its ending, if it has one.
  absl::Span<const Entry> moves() const { return log().first(move_count()); }
  // The move that lost the game, if it was lost by an illegal one.
  std::optional<Move> illegal_move() const {
    return details_ ? details_->illegal_move : std::nullopt;
  }
  // When the last entry was made, or else the game.
  Time last_activity() const { return log_.empty() ? create_time_ : log_.back().time; }
  // About how much memory the game has allocated.
  size_t heap_bytes() const;
  // A string a row, of X, O and dots, as it was after that many moves or as it is.
  std::vector<std::string> BoardRows(int move_count = INT32_MAX) const;
  // The free cells that renju forbade to the player on turn in that status, in reading order.
  std::vector<Cell> ForbiddenCells(const GameStatus& status) const;

 private:
  absl::Status CheckTurn(Player player) const;
  absl::Status CheckMove(Move move) const;
  // For a move or a take-back that can't have that number.
  absl::Status NumberConflict(int number) const;
  // The entry that lifts the latest mark, of which there must be one.
  Entry NextTakeBack(Time time) const;
  // Nothing if the game has no clock.
  std::optional<Timing> TimingAt(Moment now) const;
  // The entry must be able to follow the log. `details` is for an ending.
  void Append(Entry entry, std::optional<Timing> timing, const EndingDetails& details = {});
  EndReason end_reason() const;
  Player OnTurnAfter(int count) const;
  int move_count() const { return length() - (details_ ? 1 : 0); }

  Time create_time_;
  std::vector<Entry> log_;
  std::unique_ptr<EndingDetails> details_;  // Null unless the log has an ending.
  Position position_;
  TakeBacks take_backs_;
  std::unique_ptr<Timekeeper> timekeeper_;  // Null without a clock.
};

}  // namespace tictactoe::service
