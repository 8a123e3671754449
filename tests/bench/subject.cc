#include "tests/bench/subject.h"

#include <grpcpp/create_channel.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>

namespace tictactoe::bench {

void Require(bool condition, absl::string_view what) {
  if (condition) return;
  std::cerr << "the benchmark failed: " << what << "\n";
  std::_Exit(EXIT_FAILURE);
}

Subject::Subject(const std::string& kind, std::vector<std::string> flags,
                 const std::string& program) {
  if (kind == "floor") {
    server_.emplace(std::vector<std::string>(), "floor_server");
    return;
  }
  std::string store = database_.emplace(kind == kDistant ? "postgresql" : kind).flag();
  if (kind == kDistant) {
    proxy_.emplace(database_->address(), kDelay);
    store = "--store=" + database_->LocationThrough(proxy_->address());
  }
  flags.insert(flags.end(), {store, "--max-games=2000000"});
  server_.emplace(flags, program);
}

void Subject::Restart() {
  server_->Stop(SIGTERM);
  server_->Start();
}

Subject::~Subject() { server_->Stop(SIGKILL); }

std::unique_ptr<Stub> Subject::Connect() const {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // The less the client costs, the less it hides of the server.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  const auto channel =
      grpc::CreateCustomChannel(address(), grpc::InsecureChannelCredentials(), arguments);
  Require(channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(10)),
          "no connection");
  return v1::GameService::NewStub(channel);
}

double Subject::CpuSeconds() const {
  clockid_t clock{};
  timespec used{};
  Require(clock_getcpuclockid(server_->pid(), &clock) == 0 && clock_gettime(clock, &used) == 0,
          "no CPU clock");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double Subject::ResidentBytes() const {
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/" + std::to_string(server_->pid()) + "/statm") >> mapped_pages >>
      resident_pages;
  return resident_pages * getpagesize();
}

}  // namespace tictactoe::bench
