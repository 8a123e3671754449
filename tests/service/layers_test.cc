#include <gmock/gmock.h>

#include "tests/support/process.h"

namespace tictactoe::test {
namespace {

// What scripts/check-includes says of a tree in which `file` includes `header`.
std::string Finding(const std::string& file, const std::string& header) {
  const ScratchFolder tree;
  tree.Write("service/base/other.h", "#include <string>\n");
  tree.Write("client/lib/other.h", "");
  tree.Write(file, "#include " + header + "\n");
  const Finished check = RunToEnd({{"env", "-C", tree.path(), CHECK_INCLUDES}});
  EXPECT_EQ(check.exit_status, check.output.empty() ? 0 : 1) << check.errors;
  return check.output;
}

TEST(Layers, LintRefusesAnIncludeThatPointsUpOrBringsInGrpc) {
  using testing::HasSubstr;
  EXPECT_EQ(Finding("service/api/a.cc", R"("service/store/sql/b.h")"), "");
  EXPECT_EQ(Finding("service/grpc/a.cc", "<grpcpp/server.h>"), "");
  EXPECT_EQ(Finding("service/store/sql/a.cc", R"("service/api/b.h")"),
            "service/store/sql/a.cc:1: service/api/b.h is above this layer\n");
  EXPECT_THAT(Finding("service/grpc/a.cc", R"("service/flags.h")"), HasSubstr("above"));
  EXPECT_THAT(Finding("client/cli/output/a.cc", R"("client/cli/play/b.h")"), HasSubstr("above"));
  EXPECT_THAT(Finding("service/main.cc", R"("client/formats/text.h")"),
              HasSubstr("another program"));
  EXPECT_THAT(Finding("service/api/a.cc", "<grpcpp/server.h>"), HasSubstr("and grpc/ only"));
  EXPECT_THAT(Finding("service/api/a.cc", R"("tictactoe/v1/a.grpc.pb.h")"),
              HasSubstr("and grpc/ only"));
  EXPECT_THAT(Finding("service/auth/a.h", R"("tictactoe/v1/a.pb.h")"), HasSubstr("api/ only"));
}

}  // namespace
}  // namespace tictactoe::test
