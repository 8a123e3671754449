#include "tests/support/server_process.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <random>
#include <stdexcept>

#include "absl/strings/match.h"
#include "tests/support/eventually.h"

namespace tictactoe::test {
namespace {

// Tests run side by side. A socket with the port's name, left open, keeps the others off the port.
bool ClaimPort(int port) {
  sockaddr_un name{AF_UNIX};
  // A name that starts with a zero byte is no file, and goes when the process does.
  ("tictactoe-test-port-" + std::to_string(port))
      .copy(name.sun_path + 1, sizeof(name.sun_path) - 1);
  const int claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (bind(claim, reinterpret_cast<const sockaddr*>(&name), sizeof(name)) == 0) return true;
  close(claim);
  return false;
}

}  // namespace

ServerProcess::ServerProcess(std::vector<std::string> flags, std::string program,
                             std::vector<std::string> environment)
    : flags_(std::move(flags)),
      program_(std::move(program)),
      environment_(std::move(environment)),
      address_("127.0.0.1:" + std::to_string(FreePort())) {
  Start();
}

ServerProcess::~ServerProcess() {
  if (stopped_) return;
  if (const int exit_status = Stop(SIGTERM);
      exit_status != 0 || !absl::StrContains(log(), "event=stopped")) {
    std::cerr << "the server exited with " << exit_status << ":\n" << log();
    std::abort();
  }
}

std::string ServerProcess::http_address() const {
  const std::string output = process_->output();
  const std::string line = "serving HTTP on ";
  const size_t start = output.find(line) + line.size();
  return output.substr(start, output.find('\n', start) - start);
}

double ServerProcess::PeakResidentBytes() const {
  const std::string status = ReadFile("/proc/" + std::to_string(pid()) + "/status");
  return 1024 * std::stod(status.substr(status.find("VmHWM:") + 6));
}

int ServerProcess::Stop(int signal) {
  stopped_ = true;
  process_->Signal(signal);
  return process_->Wait();
}

void ServerProcess::Start() {
  Command command{{BuiltProgram(program_), "--listen=" + address_}, environment_};
  command.arguments.insert(command.arguments.end(), flags_.begin(), flags_.end());
  process_ = std::make_unique<Process>(command);
  const auto listening = [&] { return absl::StrContains(process_->output(), "listening on"); };
  if (!Eventually([&] { return listening() || !process_->Running(); }) || !listening()) {
    throw std::runtime_error("the server didn't start: " + log());
  }
  stopped_ = false;
}

std::string ServerComplaint(std::vector<std::string> flags, std::vector<std::string> environment) {
  flags.insert(flags.begin(), {BuiltProgram("tictactoe-server"), "--listen=127.0.0.1:0"});
  Process server({flags, std::move(environment)});
  if (!Eventually([&] { return !server.Running() || !server.output().empty(); }) ||
      !server.output().empty() || server.Wait() == 0 ||
      server.errors().find('\n') != server.errors().size() - 1) {
    throw std::runtime_error("no one-line refusal: " + server.output() + server.errors());
  }
  return server.errors();
}

int FreePort() {
  std::random_device random;
  while (true) {
    // Outgoing connections draw from 32768 up.
    const int port = std::uniform_int_distribution(10000, 32000)(random);
    if (!ClaimPort(port)) continue;
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int result = bind(probe, reinterpret_cast<const sockaddr*>(&address), sizeof(address));
    close(probe);
    if (result == 0) return port;
  }
}

}  // namespace tictactoe::test
