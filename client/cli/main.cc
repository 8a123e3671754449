#include <sys/prctl.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "absl/synchronization/mutex.h"
#include "client/cli/commands/commands.h"

int main(int argc, char** argv) {
  namespace cli = tictactoe::cli;
  // Otherwise this user's other processes, such as a match's engines, could read the token from
  // this one's environment or memory in /proc.
  prctl(PR_SET_DUMPABLE, 0);
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  setenv("GRPC_VERBOSITY", "NONE", /*overwrite=*/0);
  cli::Exit exit = cli::RunCommandLine(
      argc, argv,
      {cli::PlayCommand(), cli::ReplayCommand(), cli::NewCommand(), cli::MoveCommand(),
       cli::DropCommand(), cli::UndoCommand(), cli::HintCommand(), cli::ResignCommand(),
       cli::EndCommand(), cli::ShowCommand(), cli::WatchCommand(), cli::ExportCommand(),
       cli::DeleteCommand(), cli::ListCommand(), cli::StandingsCommand(), cli::MatchCommand(),
       cli::AutoplayCommand(), cli::EngineCommand(), cli::HealthCommand()});
  if (!std::cout.flush()) {
    cli::PrintError("tictactoe: can't write to standard output");
    exit = std::max(exit, cli::Exit::kBadInput);
  }
  return static_cast<int>(exit);
}
