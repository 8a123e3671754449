#pragma once

// The searches that the bot's best level is made of. A `budget` is a rough limit on the
// steps that a search adds to SearchBoard::work().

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

// Searches that are made for one game, and much stronger at it than the general ones below. They
// find wins without Position, so each Suits function lists the fields of Rules that its search
// handles or can ignore, and returns false if any other is set. Neither player may have an
// immediate win. A search returns nullopt if it has no move to recommend.
bool SuitsSearchOfFive(const Rules& rules);
std::optional<Cell> SearchFive(const Turn& turn, uint64_t salt);
bool SuitsSearchOfConnectFour(const Rules& rules);
std::optional<Cell> SearchConnectFour(const Turn& turn, uint64_t salt);

// The candidate that leaves the player the greatest lead after a few promising moves by each side.
// Ties go to the earliest. There must be a candidate, and no immediate win for either player.
CellIndex LookAhead(SearchBoard& board, Ranking& ranking, Player player,
                    std::vector<CellIndex> candidates, int64_t budget);

// The first move of a win in which every move is a threat. Short wins are tried first. Neither this
// nor SafestMoves allows for gravity.
std::optional<CellIndex> FindForcedWin(SearchBoard& board, Ranking& ranking, Player player,
                                       int64_t budget);

// The moves that hold out longest against the opponent's forced wins, out of the candidates and
// the cells that those wins rely on. Returns all the candidates if no forced win is found.
std::vector<CellIndex> SafestMoves(SearchBoard& board, Ranking& ranking, Player player,
                                   std::vector<CellIndex> candidates, int64_t budget);

}  // namespace tictactoe::service
