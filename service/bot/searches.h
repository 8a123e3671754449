#pragma once

// The searches that the bot's best level is made of. Those with a `budget` stop after about that
// many steps of the board's work.

#include <cstdint>
#include <optional>
#include <vector>

#include "service/bot/ranking.h"
#include "service/bot/search_board.h"

namespace tictactoe::service {

inline constexpr int kMaxSolvedArea = 16;

// A perfect move on a board of up to kMaxSolvedArea cells: the quickest win, or else a draw, or
// else the slowest loss. The salt decides between equals. The player must have no immediate win.
Cell Solve(SearchBoard& board, Player player, uint64_t salt);

// Searches that are made for one game, and much stronger at it than those below. Neither player may
// have an immediate win. They give nothing if no move is worth telling from another.
bool SuitsSearchOfFive(const Rules& rules);
std::optional<Cell> SearchFive(const Turn& turn, uint64_t salt);
bool SuitsSearchOfConnectFour(const Rules& rules);
std::optional<Cell> SearchConnectFour(const Turn& turn, uint64_t salt);

// The candidate that leaves the player the greatest lead after a few promising moves by each side.
// Of equals it is the first. There must be a candidate, and no immediate win for either player.
CellIndex LookAhead(SearchBoard& board, Ranking& ranking, Player player,
                    std::vector<CellIndex> candidates, int64_t budget);

// The first move of a win in which every move is a threat. Short wins are tried first. Neither this
// nor SafestMoves allows for gravity.
std::optional<CellIndex> FindForcedWin(SearchBoard& board, Ranking& ranking, Player player,
                                       int64_t budget);

// The moves that hold out longest against the opponent's forced wins, out of the candidates and
// the cells that those wins rely on. That is all the candidates if there is nothing to fear.
std::vector<CellIndex> SafestMoves(SearchBoard& board, Ranking& ranking, Player player,
                                   std::vector<CellIndex> candidates, int64_t budget);

}  // namespace tictactoe::service
