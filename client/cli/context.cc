#include "client/cli/context.h"

#include <iostream>

#include "absl/strings/str_cat.h"
#include "client/cli/output/json.h"

namespace tictactoe::cli {

Exit ExitFor(const absl::Status& error) {
  const std::string reason = ReasonOf(error);
  const bool failed = reason.empty() || reason == reasons::kOverloaded ||
                      absl::IsUnavailable(error) || absl::IsInternal(error) ||
                      absl::IsDataLoss(error);
  return failed ? Exit::kServerFailed : Exit::kRefused;
}

void Explain(const absl::Status& error) {
  PrintError(absl::StrCat("tictactoe: ", error.message()));
  const ConnectFailure failure = ConnectFailureOf(error);
  if (failure == ConnectFailure::kHandshake) {
    PrintError("Check --tls, --tls-ca, --tls-cert and --tls-key against the server's flags.");
  } else if (failure == ConnectFailure::kUnreachable) {
    PrintError("Start a server with `tictactoe-server`, or name one with --server HOST:PORT.");
  }
}

void ExplainLeftOut(const std::string& game_id, const absl::Status& error) {
  PrintError(absl::StrCat("tictactoe: game ", game_id, " is left out: ", error.message()));
}

Exit BadUsage(absl::string_view problem) {
  PrintError(absl::StrCat("tictactoe: ", problem));
  PrintError("Run `tictactoe --help` for the commands and their options.");
  return Exit::kBadInput;
}

Exit Fail(const Context& context, const absl::Status& error) {
  if (context.json) std::cout << JsonLine(error);
  Explain(error);
  return ExitFor(error);
}

}  // namespace tictactoe::cli
