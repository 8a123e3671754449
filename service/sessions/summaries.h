#pragma once

#include <vector>

#include "service/sessions/session_table.h"

namespace tictactoe::service {

// The rows of the games that a search has found, in no order. It logs and leaves out damaged ones.
void ReadRows(Store& store, std::vector<GameKey> keys, Callback<std::vector<GameRow>> done);

// Gives a summary for each row, in order, but none for a game that has gone or is damaged. Where a
// row doesn't settle it, the game's session is asked, so that the summary is as true as any other
// read. The games that this loads don't stay in memory.
void Summarize(SessionTable& sessions, std::vector<GameRow> rows,
               Callback<std::vector<GameSummary>> done);

}  // namespace tictactoe::service
