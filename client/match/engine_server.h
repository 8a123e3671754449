#pragma once

#include <iosfwd>

#include "tictactoe/client.h"

namespace tictactoe::match {

// Answers a Gomocup manager with the moves of the server's bot, until END or the end of the input.
// Each move is asked for in a scratch game, which is then deleted.
void ServeAsEngine(const Client& client, v1::BotLevel level, std::istream& input,
                   std::ostream& output);

}  // namespace tictactoe::match
