#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

TEST(Readme, ItsGameWithCurlGoesAsItSays) {
  const ServerProcess server({"--store=memory", kAnyHttpPort});
  const std::string readme = ReadFile(README);
  const size_t start = readme.find("$ call() {");
  ASSERT_NE(start, std::string::npos);
  const std::string example = readme.substr(start, readme.find("\n```", start) - start);
  const std::vector<std::string> lines = absl::StrSplit(example, '\n');
  const std::string definition =
      absl::StrReplaceAll(lines[0].substr(2), {{"localhost:8080", server.http_address()}});

  std::string output;
  for (const std::string& line : absl::MakeSpan(lines).subspan(1)) {
    if (absl::StartsWith(line, "$ ")) {
      output =
          RunToEnd({{"bash", "-c", definition + "; " + line.substr(2)}, {"no_proxy=*"}}).output;
      ASSERT_THAT(output, testing::Not(testing::StartsWith(R"({"code")"))) << line;
      continue;
    }
    // What is left out stands as an ellipsis.
    for (const absl::string_view part : absl::StrSplit(line, "…"))
      EXPECT_THAT(output, testing::HasSubstr(std::string(part)));
  }
  EXPECT_THAT(output, testing::HasSubstr("GAME_STATE_WON"));
}

}  // namespace
}  // namespace tictactoe::test
