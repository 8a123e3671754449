#pragma once

#include <string>

#include "client/players/agent.h"

namespace tictactoe::players {

// The command that runs a Python file as an agent, in that folder or else in the file's own.
// UNAVAILABLE if the file is missing.
absl::StatusOr<Command> PythonCommand(const std::string& file, const std::string& folder);

// A function in a Python file, which python_agent.py makes into an agent.
class PythonAgent : public Agent {
 public:
  // Takes a command from PythonCommand. Returns once the file has loaded, or has failed to.
  explicit PythonAgent(const ProgramSetup& setup);

 private:
  absl::Status AwaitLoad();
  absl::StatusOr<Move> AwaitMove() override;
  // The adapter's next line. An error says which line of the file was running.
  absl::StatusOr<std::string> AwaitAdapter();
};

}  // namespace tictactoe::players
