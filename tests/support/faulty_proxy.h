#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <thread>

namespace tictactoe::test {

// Relays loopback connections to a server, and breaks them on request.
class FaultyProxy {
 public:
  // Bytes take `delay` to cross it, each way.
  explicit FaultyProxy(const std::string& server_address, std::chrono::milliseconds delay = {});
  ~FaultyProxy();

  const std::string& address() const { return address_; }

  // How often a client has sent something after its last reply, over all connections.
  int round_trips() const { return round_trips_; }

  // Until the next Cut, requests reach the server and its replies are lost.
  void DropReplies() { drop_replies_ = true; }
  // Closes every connection, and returns when that is done. New ones work.
  void Cut();

 private:
  void Relay(int server_port, std::chrono::milliseconds delay);

  int listener_;
  std::string address_;
  std::atomic<int> round_trips_ = 0;
  std::atomic<bool> drop_replies_ = false;
  std::atomic<bool> cutting_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace tictactoe::test
