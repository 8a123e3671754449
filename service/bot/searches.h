#pragma once

// The searches that the bot's best level and reviews are made of. A `budget` is a rough limit on
// the steps that a search adds to SearchBoard::work().

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "service/bot/outcome.h"
#include "service/bot/ranking.h"
#include "service/bot/search_board.h"

namespace tictactoe::service {

// Solve always succeeds on a board of up to so many cells.
inline constexpr int kMaxSolvedArea = 16;

// A perfect move, by a search to the end of the game: the quickest win, or else a draw, or else the
// slowest loss. Between equals it takes `preferred`, and otherwise the salt decides. Nullopt if the
// end is out of reach. The player must have no immediate win.
std::optional<Suggestion> Solve(SearchBoard& board, Player player, uint64_t salt,
                                std::optional<Cell> preferred = std::nullopt);

// Leaves out the rules that have no bearing on which move is best.
inline Rules RulesOfPlay(Rules rules) {
  rules.turn_order = TurnOrder::kUnspecified;
  rules.clock = {};
  rules.illegal_move_loses = false;
  rules.opening.clear();
  rules.bots.clear();
  return rules;
}

// The next two searches are each made for one game, and are much stronger at it than the general
// ones below. They find wins without Position, so each Suits function lists the RulesOfPlay that
// its search handles, and returns false if any other is set.

// Neither player may have an immediate win. Returns nullopt if it has no move to recommend.
bool SuitsSearchOfFive(const Rules& rules);
std::optional<Cell> SearchFive(const Turn& turn, uint64_t salt);

// Moves that a solver couldn't tell apart, in the salt's order. There is at least one.
struct EqualMoves {
  std::vector<Cell> cells;
  Outcome outcome = Outcome::kUnknown;  // Of the position. If it is known, each move keeps it.
};

// The player must have no immediate win. The outcome is always known on a board of 6x7, and on
// others the work is bounded. Once `stop` is requested it returns soon, with what it has so far.
bool SuitsSearchOfConnectFour(const Rules& rules);
EqualMoves SearchConnectFour(const Turn& turn, uint64_t salt, const std::stop_token& stop);

// The candidate that leaves the player the greatest lead after a few promising moves by each side.
// Ties go to the earliest. There must be a candidate, and no immediate win for either player.
CellIndex LookAhead(SearchBoard& board, Ranking& ranking, Player player,
                    std::vector<CellIndex> candidates, int64_t budget);

// The first move of a win in which every move is a threat, against every defence. That proves the
// win. Short wins are tried first.
std::optional<CellIndex> FindForcedWin(SearchBoard& board, Ranking& ranking, Player player,
                                       int64_t budget);

// A move other than `known_to_lose`, after which FindForcedWin finds no win for the opponent.
// Nullopt proves that every move loses. The player must have no immediate win. `budget` is the
// most for each move, and all together take up to kBudgetsOfDefence times that.
inline constexpr int kBudgetsOfDefence = 16;
std::optional<CellIndex> FindDefence(SearchBoard& board, Ranking& ranking, Player player,
                                     CellIndex known_to_lose, int64_t budget);

// Whether that search proves that every move loses. For any position that nobody has won.
bool IsProvedLost(SearchBoard& board, Ranking& ranking, Player player, int64_t budget);

// The moves that hold out longest against the opponent's forced wins, out of the candidates and
// the cells that those wins rely on. Returns all the candidates if no forced win is found.
std::vector<CellIndex> SafestMoves(SearchBoard& board, Ranking& ranking, Player player,
                                   std::vector<CellIndex> candidates, int64_t budget);

}  // namespace tictactoe::service
