#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>

#include "tests/support/guarded_server.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

// How many descriptors ("fd") or threads ("task") the server has.
int64_t Count(const ServerProcess& server, const std::string& what) {
  return std::distance(
      std::filesystem::directory_iterator("/proc/" + std::to_string(server.pid()) + "/" + what),
      {});
}

void LimitDescriptors(const ServerProcess& server, rlim_t most) {
  rlimit limit{};
  ASSERT_EQ(prlimit(server.pid(), RLIMIT_NOFILE, nullptr, &limit), 0);
  limit.rlim_cur = most;
  ASSERT_EQ(prlimit(server.pid(), RLIMIT_NOFILE, &limit, nullptr), 0);
}

int Connect(const ServerProcess& server) {
  const auto port =
      static_cast<uint16_t>(std::stoi(server.address().substr(server.address().find(':') + 1)));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  EXPECT_EQ(connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof(address)), 0);
  return connection;
}

bool Logs(const ServerProcess& server, const std::string& event) {
  return Eventually([&] { return absl::StrContains(server.log(), "event=" + event); });
}

TEST(Descriptors, ConnectionsLeaveSomeAndAreAcceptedAgainWhenOthersClose) {
  const ServerProcess server;
  const Caller early(server.address());
  ASSERT_TRUE(early.Healthy());
  LimitDescriptors(server, 160);
  std::vector<int> flood(200);
  std::ranges::generate(flood, [&] { return Connect(server); });
  EXPECT_TRUE(Logs(server, "too_many_connections"));
  // It keeps 140. A connection that is being refused, or a sanitizer, has a few more for a moment.
  EXPECT_LE(Count(server, "fd"), 145);
  EXPECT_THAT(early.Create(""), Succeeds());
  std::ranges::for_each(flood, close);
  EXPECT_TRUE(Eventually([&] { return Caller(server.address()).Healthy(); }));
}

TEST(Descriptors, ConnectionsAreAcceptedAgainAfterNoneWereLeft) {
  const ServerProcess server;
  ASSERT_TRUE(Caller(server.address()).Healthy());
  LimitDescriptors(server, 3);
  const int waiting = Connect(server);
  EXPECT_TRUE(Logs(server, "too_many_connections"));
  LimitDescriptors(server, 160);
  close(waiting);
  EXPECT_TRUE(Caller(server.address()).Healthy());
}

TEST(Reflection, TakesBoundedThreads) {
  const GuardedServer server;
  const Caller stranger = server.As("");
  const int64_t threads = Count(server.process, "task");
  std::vector<std::unique_ptr<Stream>> streams;
  v1::DeleteGameResponse any;
  const auto ask = [&] {
    streams.push_back(
        stranger.Open("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"));
    return streams.back()->WriteBytes("\x3a\x01*") && streams.back()->Read(any);  // Lists services.
  };
  while (streams.size() < 100 && ask()) continue;
  ASSERT_LE(streams.size(), 33U);
  EXPECT_EQ(streams.back()->Finish().code(), absl::StatusCode::kResourceExhausted);
  EXPECT_LE(Count(server.process, "task"), threads + 40);
  EXPECT_THAT(server.As(kApiKey).Create(""), Succeeds());
  streams.clear();
  EXPECT_TRUE(Eventually(ask));
}

}  // namespace
}  // namespace tictactoe::test
