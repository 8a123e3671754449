#include "client/cli/replay/pipeline.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/output/progress_bar.h"
#include "client/cli/output/wording.h"
#include "client/cli/replay/script_files.h"

namespace tictactoe::cli {
namespace {

// Reading stays this far ahead of reporting at most, which bounds memory.
constexpr size_t kMaxPendingGames = 256;
constexpr size_t kMaxPendingSteps = 1 << 20;

// Starts games as they are read, and reports them in that order however they finish.
class Pipeline {
 public:
  Pipeline(const Client& client, GameHandler& handler) : handler_(handler), players_(client) {}

  bool stopped() const { return players_.server_failed(); }

  void AddGame(Source source, formats::Record record) {
    const size_t steps = record.steps.size();
    pending_steps_ += steps;
    pending_.push_back(
        {std::move(source), steps, players_.Submit(handler_.Prepare(std::move(record)))});
    ReportWhatIsDue();
  }

  void AddUnreadable(const absl::Status& error) {
    run_.exit = std::max(run_.exit, Exit::kBadInput);
    ++run_.unreadable_files;
    AddMessage(std::string(error.message()));
  }

  void AddMessage(const std::string& message) {
    pending_.emplace_back().message = message;
    ReportWhatIsDue();
  }

  RunResult Finish() {
    while (!pending_.empty()) ReportOldest();
    bar_.Erase();
    return run_;
  }

 private:
  // A game, or else a message for standard error.
  struct Pending {
    Source source;
    size_t steps = 0;
    std::future<Replayed> game;
    std::string message;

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
      ReportGame(oldest.source, oldest.game.get());
    } else {
      bar_.Erase();
      PrintError(oldest.message);
    }
    pending_steps_ -= oldest.steps;
    pending_.pop_front();
  }

  void ReportGame(const Source& source, const Replayed& replayed) {
    bar_.Erase();
    const Exit exit = replayed.stop ? ExitFor(replayed.stop->error) : Exit::kDone;
    if (exit != Exit::kServerFailed) {
      handler_.Report(source, replayed);
      if (!source.alone) bar_.Draw(source.progress, Count(++games_, "game"));
    } else if (run_.exit != exit) {
      // Every game in flight meets the same failure, so it is said once.
      Explain(replayed.stop->error);
    }
    run_.exit = std::max(run_.exit, exit);
  }

  GameHandler& handler_;
  PlayerPool players_;
  std::deque<Pending> pending_;
  size_t pending_steps_ = 0;
  ProgressBar bar_;
  int64_t games_ = 0;
  RunResult run_;
};

}  // namespace

RunResult PlayFiles(const Client& client, const std::vector<std::string>& paths,
                    const formats::ReadOptions& options, GameHandler& handler) {
  const std::vector<absl::StatusOr<ScriptFile>> files = FindScripts(paths);
  Pipeline pipeline(client, handler);
  for (size_t file = 0; file < files.size() && !pipeline.stopped(); ++file) {
    auto loaded = files[file].ok() ? LoadScript(*files[file], options) : files[file].status();
    if (!loaded.ok()) {
      pipeline.AddUnreadable(loaded.status());
      continue;
    }
    for (const std::string& warning : loaded->warnings) pipeline.AddMessage(warning);
    handler.StartFile();
    const size_t count = loaded->games.size();
    for (size_t game = 0; game < count && !pipeline.stopped(); ++game) {
      formats::Record& record = loaded->games[game];
      Source source{.file = files[file]->path,
                    .line = count == 1 ? 0 : record.line,
                    .alone = count == 1 && files.size() == 1,
                    .progress = (file + (game + 1.0) / count) / files.size()};
      pipeline.AddGame(std::move(source), std::move(record));
    }
  }
  return pipeline.Finish();
}

std::string StopMessage(const Source& source, const Stop& stop) {
  return absl::StrCat(source.file, ":", stop.line, ": ", stop.error.message());
}

std::string DescribeTrouble(const RunResult& run) {
  std::string text;
  if (run.unreadable_files > 0) text = "; " + Count(run.unreadable_files, "unreadable file");
  return run.exit == Exit::kServerFailed ? text + "; stopped because the server failed" : text;
}

}  // namespace tictactoe::cli
