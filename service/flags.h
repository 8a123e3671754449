#pragma once

#include <string>
#include <variant>

#include "service/rpc/server.h"

namespace tictactoe::service {

struct Flags {
  ServerOptions server{.listen = "127.0.0.1:50051"};
  std::string store = "memory";
  size_t max_games = 1'000'000;
};

// Reads the command line and the TICTACTOE_* environment. Returns the exit status instead when it
// has printed the help, the version, or a line on what is wrong.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

}  // namespace tictactoe::service
