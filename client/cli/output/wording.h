#pragma once

// The API's values in words, for a person.

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "client/cli/output/mark.h"
#include "client/cli/output/terminal.h"
#include "tictactoe/v1/game.pb.h"

namespace tictactoe::cli {

inline bool IsOver(const v1::GameStatus& status) {
  return status.end_reason() != v1::END_REASON_UNSPECIFIED;
}

// "X" or "O".
std::string MarkOf(int player);

// "1 move", "2 moves".
std::string Count(int64_t count, absl::string_view noun);

// "3x3, 3 in a row, X first, 30s a move".
std::string Describe(const v1::Rules& rules);

// "event=final, round=3", sorted and Printable.
std::string DescribeLabels(const v1::Game& game);

// "ada (X) v bob (O)", Printable. Empty if the game has no players.
std::string DescribePlayers(const v1::Game& game);

// An enum's value without its prefix: "board_full" for END_REASON_BOARD_FULL.
std::string ShortName(absl::string_view name, absl::string_view prefix);

// "in_progress", "won", "drawn" or "aborted".
const char* StateName(v1::GameState state);

// "easy".
std::string LevelName(v1::BotLevel level);

// "O is a bot (easy)". Empty if the game has no bots.
std::string DescribeBots(const v1::Game& game);

// "X offers a draw". Empty if no offer is open.
std::string DescribeOffer(const v1::GameStatus& status);

// "O declined the draw", of an offer that X made.
std::string DescribeDeclined(const v1::OpenOffer& offer);

// "Game k3J9xQ2mW7ab: 3x3, 3 in a row", then lines of any players, bots and labels.
std::string Heading(const v1::Game& game);

// "X won after 7 moves", and any take-backs and note.
std::string Describe(const v1::GameStatus& status);

// "ada 1-0 bob", for a finished game with players.
std::string DescribeScore(const v1::Game& game);

// "ada 1-0 bob  X won after 7 moves", for such a game.
std::string ResultLine(const v1::Game& game);

// "Time left: X 4m58s, O 5m, 28s for this move". Empty if there is no time to tell.
std::string TimeLeft(const v1::Clock& clock, const v1::GameStatus& status, absl::Time now);

// "  7. X (2, 1)". On a terminal, the cell is named as the board names it.
std::string MoveLine(int number, Mark mark, const v1::Rules& rules, const Terminal& terminal);

}  // namespace tictactoe::cli
