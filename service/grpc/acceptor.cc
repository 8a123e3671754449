#include "service/grpc/acceptor.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/telemetry/log.h"

namespace tictactoe::service {
namespace {

constexpr rlim_t kReservedDescriptors = 64;
constexpr std::chrono::milliseconds kPauseAfterFailure{20};
constexpr int kUnacknowledgedTimeoutMs = 20'000;  // As for a ping.

void SetOption(int socket, int level, int option, int value) {
  setsockopt(socket, level, option, &value, sizeof(value));
}

// Returns the socket, or -1 with errno set. Sets `port` if it is 0.
int ListenOn(const addrinfo& address, int& port) {
  const int listener = socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (listener < 0) return -1;
  SetOption(listener, SOL_SOCKET, SO_REUSEADDR, 1);
  SetOption(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  // Connections inherit the next two options.
  SetOption(listener, IPPROTO_TCP, TCP_NODELAY, 1);
  SetOption(listener, IPPROTO_TCP, TCP_USER_TIMEOUT, kUnacknowledgedTimeoutMs);
  // Both families of address keep the port in the same place.
  in_port_t& port_in_address = reinterpret_cast<sockaddr_in*>(address.ai_addr)->sin_port;
  port_in_address = htons(port);
  socklen_t size = address.ai_addrlen;
  if (bind(listener, address.ai_addr, size) == 0 && listen(listener, INT32_MAX) == 0 &&
      getsockname(listener, address.ai_addr, &size) == 0) {
    port = ntohs(port_in_address);
    return listener;
  }
  const int cause = errno;
  close(listener);
  errno = cause;
  return -1;
}

std::string DescribeFailure(int error) {
  if (error == EADDRINUSE) return "the port is in use";
  if (error == EADDRNOTAVAIL) return "that is not an address of this machine";
  return std::generic_category().message(error);
}

// The kernel hands out the lowest free descriptor, so a high one means that few are left.
bool IsReserved(int descriptor) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<rlim_t>(descriptor) >=
         limit.rlim_cur - std::min(kReservedDescriptors, limit.rlim_cur / 8);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Acceptor>> Acceptor::Listen(const std::string& address) {
  std::unique_ptr<Acceptor> acceptor(new Acceptor);
  const size_t colon = address.rfind(':');
  const std::string& host = acceptor->host_ = address.substr(0, colon);
  std::string cause = "its port is not a number";
  const auto listen_on = [&](absl::string_view name) {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(std::string(name).c_str(), nullptr, &hints, &found);
        error != 0) {
      cause = gai_strerror(error);
      return false;
    }
    for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
      if (const int listener = ListenOn(*each, acceptor->port_); listener >= 0) {
        acceptor->listeners_.push_back(listener);
      } else {
        cause = DescribeFailure(errno);
      }
    }
    freeaddrinfo(found);
    return !acceptor->listeners_.empty();
  };
  // As in gRPC, either wildcard stands for both IPv6 and IPv4.
  const bool wildcard = host == "0.0.0.0" || host == "[::]";
  if (absl::SimpleAtoi(address.substr(colon + 1), &acceptor->port_) &&
      (wildcard ? listen_on("::") || listen_on("0.0.0.0")
                : listen_on(absl::StripSuffix(absl::StripPrefix(host, "["), "]")))) {
    return acceptor;
  }
  return absl::UnavailableError(absl::StrCat("can't listen on ", address, ": ", cause));
}

Acceptor::~Acceptor() {
  thread_.request_stop();
  for (const int listener : listeners_)
    shutdown(listener, SHUT_RDWR);  // That ends the thread's poll.
  if (thread_.joinable()) thread_.join();
  for (const int listener : listeners_) close(listener);
}

void Acceptor::Start(OnConnection on_connection) {
  thread_ = std::jthread([this, on_connection](const std::stop_token& stop) {
    std::vector<pollfd> waits;
    for (const int listener : listeners_) waits.push_back({listener, POLLIN});
    while (!stop.stop_requested()) {
      if (poll(waits.data(), waits.size(), /*timeout=*/-1) < 0)
        std::this_thread::sleep_for(kPauseAfterFailure);
      for (const pollfd& wait : waits) {
        if (wait.revents != 0) AcceptOne(wait.fd, on_connection);
      }
    }
  });
}

void Acceptor::AcceptOne(int listener, const OnConnection& on_connection) {
  const int connection = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (connection >= 0 && !IsReserved(connection)) return on_connection(listener, connection);
  if (connection >= 0) {
    close(connection);
  } else if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
    std::this_thread::sleep_for(kPauseAfterFailure);  // The connection is still waiting.
  } else {
    return;
  }
  if (const auto now = std::chrono::steady_clock::now(); now >= quiet_until_) {
    quiet_until_ = now + std::chrono::seconds(1);
    Log(LogLevel::kWarning, "too_many_connections", {{"advice", "raise the limit on open files"}});
  }
}

}  // namespace tictactoe::service
