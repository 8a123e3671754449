#pragma once

#include "client/formats/rows/names.h"
#include "client/formats/rows/rows.h"

namespace tictactoe::formats {

// Gives rows their meaning. Each game starts as a copy of `base`, and the rules that the rows state
// go over its own. There may be none.
Records GamesOf(const Rows& rows, const Record& base, Names& names, Reading& reading);

}  // namespace tictactoe::formats
