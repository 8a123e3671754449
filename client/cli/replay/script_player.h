#pragma once

#include <optional>
#include <vector>

#include "client/cli/output/mark.h"
#include "client/formats/script.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {

// A move or a take-back that the server accepted.
struct AcceptedStep {
  std::optional<Mark> mark;  // Nothing for an illegal move that lost, and for take-backs.
  int taken_back = 0;
  int winner = 0;  // The server's answer.
};

// Why a script wasn't played to its end: a refusal, EXPECTATION_FAILED, or a failed server.
struct Stop {
  absl::Status error;
  int move = 0;  // The refused move's number. For any other step, the moves played before it.
  int line = 0;
};

struct Replayed {
  v1::Game game;  // With its last status. Empty if it wasn't created.
  std::vector<AcceptedStep> steps;
  std::optional<Stop> stop;
};

// Creates a game and plays the script in it. The server takes nothing that follows a stop.
Replayed PlayScript(const Client& client, PlayStream& stream, const formats::ScriptGame& script,
                    const formats::StatedRules& flags);

}  // namespace tictactoe::cli
