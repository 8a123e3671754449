#pragma once

#include <array>
#include <map>
#include <mutex>
#include <string>

#include "client/cli/replay/pipeline.h"
#include "client/cli/requests.h"

namespace tictactoe::cli {

// Stores each record, unless the server has it already. Every call is safe to repeat, so a run
// that is killed at any point is completed by the next.
class Importer : public GameHandler {
 public:
  Importer(const Context& context, Labels labels) : context_(context), labels_(std::move(labels)) {}

  void StartFile() override { places_.clear(); }
  PlayTask Prepare(formats::Record record) override;
  void Report(const Source& source, const Replayed& replayed) override;

  void PrintSummary(const RunResult& run) const;

 private:
  v1::CreateGameRequest RequestToCreate(const formats::Record& record);

  const Context& context_;
  const Labels labels_;
  std::map<std::string, int> places_;  // How often this file has had each fingerprint.
  // By the hash of an id. Two files may have the same game, which two threads must not both store.
  std::array<std::mutex, 1024> game_mutexes_;

  int64_t stored_ = 0;
  int64_t had_already_ = 0;
  int64_t refused_ = 0;
  // Of those stored.
  int64_t forfeits_ = 0;
  int64_t unfinished_ = 0;
  int64_t without_players_ = 0;
};

}  // namespace tictactoe::cli
