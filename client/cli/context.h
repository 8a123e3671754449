#pragma once

#include "client/cli/output/terminal.h"
#include "tictactoe/client.h"

namespace tictactoe::cli {

// The exit statuses. Where several apply, the highest is given.
enum class Exit { kDone = 0, kRefused = 1, kBadInput = 2, kServerFailed = 3 };

// What every command works with.
struct Context {
  Client client;
  bool json = false;
  Terminal terminal;               // Standard output's.
  std::string connection_options;  // For a command that is suggested. Each starts with a space.
};

// Whether a failed call was refused, or the server can't be reached or failed.
Exit ExitFor(const absl::Status& error);

// Explains a failed call on standard error, with how to start a server if none was reached.
void Explain(const absl::Status& error);

// Says on standard error why a command about many games goes on without this one.
void ExplainLeftOut(const std::string& game_id, const absl::Status& error);

// Ends a command whose arguments don't go together.
Exit BadUsage(absl::string_view problem);

// Ends a command that made a failed call: explains it, in JSON too if that was asked for.
Exit Fail(const Context& context, const absl::Status& error);

}  // namespace tictactoe::cli
