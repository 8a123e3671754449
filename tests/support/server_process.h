#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace tictactoe::test {

// The real tictactoe-server on a free loopback port. The constructor returns once it listens, and
// throws if it doesn't. The destructor stops it, and aborts the test unless it exits cleanly, which
// is how a sanitizer's finding in the server fails a test.
class ServerProcess {
 public:
  explicit ServerProcess(std::vector<std::string> flags = {"--store=memory"},
                         std::string program = "tictactoe-server",
                         std::vector<std::string> environment = {});
  ~ServerProcess();

  const std::string& address() const { return address_; }
  // For a server with --http-listen.
  std::string http_address() const;
  pid_t pid() const { return process_->pid(); }
  std::string log() const { return process_->errors(); }
  double PeakResidentBytes() const;

  // Sends the signal and returns the exit status.
  int Stop(int signal);
  // After Stop: the same flags, on the same port.
  void Start();

 private:
  std::vector<std::string> flags_;
  std::string program_;
  std::vector<std::string> environment_;
  std::string address_;
  std::unique_ptr<Process> process_;
  bool stopped_ = true;
};

// The one line with which the server refuses to start. Throws if it does anything else.
std::string ServerComplaint(std::vector<std::string> flags,
                            std::vector<std::string> environment = {});

// A loopback port that nothing listens on. Neither another test nor an outgoing connection will
// take it before its server starts, or while it restarts.
int FreePort();

}  // namespace tictactoe::test
