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
  const std::vector<cli::Command> commands = {{"play", cli::DefinePlay},
                                              {"replay", cli::DefineReplay},
                                              {"new", cli::DefineNew},
                                              {"move", cli::DefineMove},
                                              {"drop", cli::DefineDrop},
                                              {"undo", cli::DefineUndo},
                                              {"hint", cli::DefineHint},
                                              {"offer", cli::DefineOffer},
                                              {"answer", cli::DefineAnswer},
                                              {"resign", cli::DefineResign},
                                              {"end", cli::DefineEnd},
                                              {"show", cli::DefineShow},
                                              {"watch", cli::DefineWatch},
                                              {"review", cli::DefineReview},
                                              {"export", cli::DefineExport},
                                              {"import", cli::DefineImport},
                                              {"delete", cli::DefineDelete},
                                              {"list", cli::DefineList},
                                              {"standings", cli::DefineStandings},
                                              {"match", cli::DefineMatch},
                                              {"autoplay", cli::DefineAutoplay},
                                              {"engine", cli::DefineEngine},
                                              {"health", cli::DefineHealth}};
  cli::Exit exit = cli::RunCommandLine(argc, argv, commands);
  if (!std::cout.flush()) {
    cli::PrintError("tictactoe: can't write to standard output");
    exit = std::max(exit, cli::Exit::kBadInput);
  }
  return static_cast<int>(exit);
}
