#include "tests/support/faulty_proxy.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <deque>
#include <list>
#include <stdexcept>
#include <utility>

namespace tictactoe::test {
namespace {

int NewSocket() {
  const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int on = 1;
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
  return descriptor;
}

sockaddr_in Loopback(int port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}; }

// A client's connection, and ours to the server.
class Link {
 public:
  Link(int listener, int server_port, std::chrono::milliseconds delay)
      : delay_(delay),
        client_(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)),
        server_(NewSocket()) {
    const sockaddr_in address = Loopback(server_port);
    open_ = connect(server_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0;
  }
  Link(const Link&) = delete;
  ~Link() {
    close(client_);
    close(server_);
  }

  // Passes on what has arrived. False once either side has gone.
  bool Pump(const std::atomic<bool>& drop_replies, std::atomic<int>& round_trips) {
    if (!open_ || !Pass(client_, server_, requests_, false)) return false;
    if (std::exchange(read_bytes_, false) && std::exchange(replied_, false)) ++round_trips;
    const bool open = Pass(server_, client_, replies_, drop_replies);
    replied_ |= std::exchange(read_bytes_, false);
    return open;
  }

 private:
  using Stopwatch = std::chrono::steady_clock;
  using InTransit = std::deque<std::pair<Stopwatch::time_point, std::string>>;

  bool Pass(int from, int to, InTransit& in_transit, const std::atomic<bool>& drop) {
    char bytes[1 << 16];
    const ssize_t size = recv(from, bytes, sizeof(bytes), MSG_DONTWAIT);
    read_bytes_ = size > 0;
    const bool gone = size == 0 || (size < 0 && errno != EAGAIN);
    if (size > 0 && !drop)
      in_transit.emplace_back(Stopwatch::now() + delay_, std::string(bytes, size));
    for (; !in_transit.empty() && in_transit.front().first <= Stopwatch::now();
         in_transit.pop_front()) {
      const std::string& due = in_transit.front().second;
      if (send(to, due.data(), due.size(), MSG_NOSIGNAL) != std::ssize(due)) return false;
    }
    return !gone || !in_transit.empty();
  }

  const std::chrono::milliseconds delay_;
  InTransit requests_;
  InTransit replies_;
  int client_;
  int server_;
  bool open_;
  bool read_bytes_ = false;  // In the last Pass.
  bool replied_ = true;
};

}  // namespace

FaultyProxy::FaultyProxy(const std::string& server_address, std::chrono::milliseconds delay)
    : listener_(NewSocket()) {
  sockaddr_in address = Loopback(0);
  socklen_t size = sizeof(address);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, generic, size) != 0 || listen(listener_, 16) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    throw std::runtime_error("the proxy can't listen");
  }
  address_ = "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  const int server_port = std::stoi(server_address.substr(server_address.rfind(':') + 1));
  thread_ = std::thread(&FaultyProxy::Relay, this, server_port, delay);
}

FaultyProxy::~FaultyProxy() {
  stopping_ = true;
  thread_.join();
  close(listener_);
}

void FaultyProxy::Cut() {
  cutting_ = true;
  cutting_.wait(true);
}

void FaultyProxy::Relay(int server_port, std::chrono::milliseconds delay) {
  std::list<Link> links;
  while (!stopping_) {
    pollfd waiting{listener_, POLLIN, 0};
    if (poll(&waiting, 1, /*timeout=*/1) > 0) links.emplace_back(listener_, server_port, delay);
    links.remove_if([&](Link& link) { return !link.Pump(drop_replies_, round_trips_); });
    if (cutting_) {
      links.clear();
      drop_replies_ = false;
      cutting_ = false;
      cutting_.notify_all();
    }
  }
}

}  // namespace tictactoe::test
