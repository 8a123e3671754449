#include <chrono>
#include <deque>
#include <utility>

#include "client/cli/commands/commands.h"
#include "client/cli/replay/player_pool.h"
#include "client/cli/replay/replay_report.h"
#include "client/cli/replay/script_files.h"

namespace tictactoe::cli {
namespace {

// Reading stays this far ahead of printing at most, which bounds memory.
constexpr size_t kMaxPendingGames = 256;
constexpr size_t kMaxPendingSteps = 1 << 20;

// Starts games as they are read, and reports them in that order however they finish.
class Pipeline {
 public:
  Pipeline(const Context& context, const formats::StatedRules& flags)
      : players_(context.client, flags), report_(context) {}

  bool stopped() const { return players_.server_failed(); }

  void AddGame(Source source, formats::ScriptGame script) {
    const size_t steps = script.steps.size();
    pending_steps_ += steps;
    pending_.push_back({std::move(source), steps, players_.Submit(std::move(script))});
    ReportWhatIsDue();
  }

  void AddUnreadable(const absl::Status& error) {
    pending_.emplace_back().unreadable = error;
    ReportWhatIsDue();
  }
  void AddWarning(const std::string& warning) {
    pending_.emplace_back().warning = warning;
    ReportWhatIsDue();
  }

  Exit Finish() {
    while (!pending_.empty()) ReportOldest();
    return report_.Finish();
  }

 private:
  struct Pending {
    Source source;
    size_t steps = 0;
    std::future<Replayed> game;
    // If either is set, there is no game.
    absl::Status unreadable;
    std::string warning;

    bool ready() const {
      return !game.valid() || game.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
  };

  void ReportWhatIsDue() {
    while (!pending_.empty() && (pending_.size() > kMaxPendingGames ||
                                 pending_steps_ > kMaxPendingSteps || pending_.front().ready())) {
      ReportOldest();
    }
  }

  void ReportOldest() {
    Pending& oldest = pending_.front();
    if (oldest.game.valid()) {
      report_.AddGame(oldest.source, oldest.game.get());
    } else if (oldest.unreadable.ok()) {
      report_.AddWarning(oldest.warning);
    } else {
      report_.AddUnreadable(oldest.unreadable);
    }
    pending_steps_ -= oldest.steps;
    pending_.pop_front();
  }

  PlayerPool players_;
  ReplayReport report_;
  std::deque<Pending> pending_;
  size_t pending_steps_ = 0;
};

Exit RunReplay(const Context& context, const std::vector<std::string>& paths,
               const formats::StatedRules& rules, bool from_one) {
  const std::vector<absl::StatusOr<ScriptFile>> files = FindScripts(paths);
  Pipeline pipeline(context, rules);
  for (size_t file = 0; file < files.size() && !pipeline.stopped(); ++file) {
    auto loaded = files[file].ok() ? LoadScript(*files[file], {from_one, rules.gravity})
                                   : files[file].status();
    if (!loaded.ok()) {
      pipeline.AddUnreadable(loaded.status());
      continue;
    }
    for (const std::string& warning : loaded->warnings) pipeline.AddWarning(warning);
    const size_t count = loaded->games.size();
    for (size_t game = 0; game < count && !pipeline.stopped(); ++game) {
      formats::ScriptGame& script = loaded->games[game];
      Source source{.file = files[file]->path,
                    .line = count == 1 ? 0 : script.line,
                    .alone = count == 1 && files.size() == 1,
                    .progress = (file + (game + 1.0) / count) / files.size()};
      pipeline.AddGame(std::move(source), std::move(script));
    }
  }
  return pipeline.Finish();
}

}  // namespace

Action DefineReplay(CLI::App& command) {
  command.description("Play the games in scripts against the server")
      ->footer("tictactoe replay --game gomoku records/");
  static std::vector<std::string> paths;
  static formats::StatedRules rules;
  static bool from_one = false;
  command.add_option("FILE", paths, "A script, a folder of them, or - for standard input")
      ->type_name("")
      ->required();
  AddRuleOptions(command, rules);
  command.add_flag("--from-one", from_one, "The files count rows and columns from 1");
  return [](const Context& context) { return RunReplay(context, paths, rules, from_one); };
}

}  // namespace tictactoe::cli
