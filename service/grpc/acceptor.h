#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"

namespace tictactoe::service {

// Listens on a TCP port. gRPC 1.51 could do that itself, but never accepts again once it has run
// out of descriptors. This acceptor does, and leaves some for the database by closing new
// connections.
class Acceptor {
 public:
  // Takes over a connected socket that doesn't block. Runs on the acceptor's thread.
  using OnConnection = std::function<void(int listener, int connection)>;

  // Listens on every address of the host that this machine has. `address` is HOST:PORT.
  static absl::StatusOr<std::unique_ptr<Acceptor>> Listen(const std::string& address);
  ~Acceptor();

  // HOST:PORT, with the real port.
  std::string address() const { return host_ + ":" + std::to_string(port_); }
  // May be called once. Connections wait in the kernel until then.
  void Start(OnConnection on_connection);

 private:
  Acceptor() = default;
  void AcceptOne(int listener, const OnConnection& on_connection);

  std::vector<int> listeners_;
  std::string host_;
  int port_ = 0;
  std::chrono::steady_clock::time_point quiet_until_;  // For the log.
  std::jthread thread_;
};

}  // namespace tictactoe::service
