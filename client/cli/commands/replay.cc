#include <utility>

#include "client/cli/commands/commands.h"
#include "client/cli/replay/file_options.h"
#include "client/cli/replay/replay_report.h"

namespace tictactoe::cli {
namespace {

// Plays each record in a new game. That has no players, so a replay never counts in the standings.
class Replayer : public GameHandler {
 public:
  explicit Replayer(const Context& context) : context_(context), report_(context) {}

  PlayTask Prepare(formats::Record record) override {
    has_players_ |= !record.players[0].empty();
    return [&client = context_.client, game = std::move(record)](PlayStream& stream) -> Replayed {
      v1::CreateGameRequest request;
      *request.mutable_rules() = ToProto(game.rules);
      const auto created = client.CreateGame(request);
      if (!created.ok()) return {.stop = Stop{created.status(), 0, game.line}};
      return PlayRecord(client, stream, game, created->game(), UnstatedEnding::kLeaveUnfinished);
    };
  }

  void Report(const Source& source, const Replayed& replayed) override {
    report_.AddGame(source, replayed);
  }

  Exit Finish(const RunResult& run) const {
    report_.PrintSummary(run, has_players_);
    return run.exit;
  }

 private:
  const Context& context_;
  ReplayReport report_;
  bool has_players_ = false;
};

}  // namespace

Action DefineReplay(CLI::App& command) {
  command.description("Play the games in scripts against the server")
      ->footer("tictactoe replay --game gomoku records/");
  static std::vector<std::string> paths;
  static formats::ReadOptions options;
  AddFileOptions(command, paths, options);
  return [](const Context& context) {
    Replayer replayer(context);
    return replayer.Finish(PlayFiles(context.client, paths, options, replayer));
  };
}

}  // namespace tictactoe::cli
