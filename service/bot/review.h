#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "absl/status/statusor.h"
#include "service/bot/outcome.h"
#include "service/engine/game.h"

namespace tictactoe::service {

class Ranking;
class SearchBoard;

struct ReviewedMove {
  int number = 0;
  Move move;
  // Both are the mover's.
  Outcome before = Outcome::kUnknown;
  Outcome after = Outcome::kUnknown;
  std::optional<Cell> better;  // Set if the move is a mistake.
};

// Proves what it can about each position of a game, from the last to the first, since what is known
// of one often settles the one before. The result depends only on the rules and the moves. Between
// steps it holds no board or table. Not thread-safe.
class Review {
 public:
  static constexpr int kMaxMarks = 1024;

  // Copies what it needs. INVALID_REQUEST if the turn order is free, or too many marks stand.
  static absl::StatusOr<Review> Of(const Game& game);

  bool done() const { return positions_left_ == 0; }
  // Does the next position, or on a very large board several. Once `stop` is requested it returns
  // soon, and the review is of no further use.
  void Step(const std::stop_token& stop);
  // For a review that is done. Each mark that stands after the opening, in order.
  std::vector<ReviewedMove> Moves() const;

 private:
  // What is known of one position.
  struct Finding {
    Outcome outcome = Outcome::kUnknown;  // For the player on turn.
    // A move that keeps it. There is one wherever the move that was played may be a mistake.
    std::optional<Cell> cell;
  };

  Review(Rules rules, std::vector<ReviewedMove> moves);

  // The board has the moves before `index`. Does the last position that is left, and then those
  // down to `index` for as long as the step lasts.
  void ProveDownTo(int index, SearchBoard& board, Ranking& ranking, const std::stop_token& stop);
  Finding Prove(int index, SearchBoard& board, Ranking& ranking, const std::stop_token& stop);
  std::optional<Suggestion> AskSolver(SearchBoard& board, Player player,
                                      const std::stop_token& stop) const;
  Finding SearchThreats(int index, SearchBoard& board, Ranking& ranking) const;

  Player PlayerAt(int index) const;
  // Unknown beyond the last position.
  Outcome OutcomeAt(int index) const;

  Rules rules_;
  std::vector<ReviewedMove> moves_;  // Without their outcomes.
  std::vector<Finding> findings_;    // For the position before each move, and then the last.
  int positions_left_;
  int64_t work_left_;
  bool solver_has_failed_ = false;
};

}  // namespace tictactoe::service
