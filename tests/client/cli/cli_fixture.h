#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/support/server_process.h"

namespace tictactoe::test {

// The real command line tool, against the real server.
class CliTest : public testing::Test {
 protected:
  Command Cli(std::vector<std::string> arguments, std::string input = "") const {
    arguments.insert(arguments.begin(), BuiltProgram("tictactoe"));
    return {std::move(arguments), {"TICTACTOE_SERVER=" + server_.address()}, std::move(input)};
  }

  // Runs a command line, split at spaces. Returns its output, its errors with "! " before each
  // line, and any exit status but 0. Random ids become ID, and @ stands for the scratch folder.
  std::string Transcript(const std::string& line, const std::string& input = "") const {
    std::vector<std::string> arguments = absl::StrSplit(line, ' ', absl::SkipEmpty());
    for (std::string& word : arguments) absl::StrReplaceAll({{"@", folder_.path()}}, &word);
    const Finished finished = RunToEnd(Cli(arguments, input));
    std::string text = finished.output;
    for (absl::string_view error : absl::StrSplit(finished.errors, '\n', absl::SkipEmpty())) {
      absl::StrAppend(&text, "! ", error, "\n");
    }
    if (finished.exit_status != 0) absl::StrAppend(&text, "exit ", finished.exit_status, "\n");
    return HideRandomIds(absl::StrReplaceAll(text, {{folder_.path(), "@"}}));
  }

  ServerProcess server_;
  ScratchFolder folder_;

 private:
  static std::string HideRandomIds(std::string text) {
    constexpr size_t kIdLength = 12;
    for (const std::string lead : {"Game ", "(game ", "play ", R"("game_id":")"}) {
      for (size_t at = text.find(lead); at != std::string::npos; at = text.find(lead, at)) {
        at += lead.size();
        if (text.find_first_of(" :\")\n", at) == at + kIdLength) text.replace(at, kIdLength, "ID");
      }
    }
    return text;
  }
};

}  // namespace tictactoe::test
