#pragma once

#include <filesystem>

#include "tests/client/cli/cli_fixture.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {

inline size_t Count(const std::string& text, const std::string& part) {
  return std::vector<std::string>(absl::StrSplit(text, part)).size() - 1;
}

// The command line tool, with stand_in.py for engines.
class MatchTest : public CliTest {
 protected:
  using Words = std::vector<std::string>;

  std::string StandIn(const std::string& habit) const {
    return absl::StrCat("/usr/bin/python3 -S '", STAND_IN, "' ", habit, " '", engines_.path(), "'");
  }

  // `match cup` and the options. Each stand-in enters under the name of its habit.
  Words Match(const Words& habits, const std::string& options = "") const {
    Words words =
        absl::StrSplit(absl::StrReplaceAll("match cup " + options, {{"@", folder_.path()}}), ' ',
                       absl::SkipEmpty());
    for (const std::string& habit : habits)
      words.insert(words.end(), {"--engine", habit + "=" + StandIn(habit)});
    return words;
  }
  Finished Run(const Words& words) const { return RunToEnd(Cli(words)); }

  // Writes a shell script that can be run, and returns its path.
  std::string WriteScript(const std::string& name, const std::string& commands) const {
    const std::string file = folder_.Write(name, "#!/bin/sh\n" + commands);
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    return file;
  }

  // What is in each file of @/logs whose name starts so.
  Words Logs(const std::string& start) const {
    Words logs;
    for (const auto& file : std::filesystem::directory_iterator(folder_.PathOf("logs"))) {
      if (file.path().filename().string().starts_with(start)) logs.push_back(ReadFile(file.path()));
    }
    return logs;
  }

  // What each engine that has run was sent, by its process id.
  std::map<std::string, std::string> Sent() const {
    std::map<std::string, std::string> sent;
    for (const auto& file : std::filesystem::directory_iterator(engines_.path())) {
      if (file.path().extension() == ".sent") sent[file.path().stem()] = ReadFile(file.path());
    }

    return sent;
  }
  [[nodiscard]] bool AnEngineHangs() const {
    return Eventually([&] { return std::filesystem::exists(engines_.PathOf("hanging")); });
  }
  // A process that has died has no command line, though nobody may have reaped it.
  [[nodiscard]] bool EveryEngineEnds() const {
    return !Sent().empty() && Eventually([&] {
      return std::ranges::all_of(Sent(), [](const auto& engine) {
        return ReadFile("/proc/" + engine.first + "/cmdline").empty();
      });
    });
  }

  ScratchFolder engines_;
};

}  // namespace tictactoe::test
