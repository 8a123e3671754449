#pragma once

#include <optional>
#include <vector>

#include "client/cli/output/mark.h"
#include "client/cli/replay/result_check.h"
#include "client/formats/record.h"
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
  bool was_stored = false;  // `import` found the game whole on the server.
};

// Plays the record's steps from the start in a game that has its rules, and then checks its result.
// Moves that the game has already are only confirmed. The server takes nothing that follows a stop.
Replayed PlayRecord(const Client& client, PlayStream& stream, const formats::Record& record,
                    v1::Game game, UnstatedEnding unstated);

}  // namespace tictactoe::cli
