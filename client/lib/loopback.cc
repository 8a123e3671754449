#include "client/lib/transport.h"

#include <arpa/inet.h>

#include <algorithm>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tictactoe::client_internal {
namespace {

// Takes HOST or HOST:PORT. No other name than localhost is trusted to stay local.
bool IsLoopbackAddress(absl::string_view address) {
  const bool bracketed = absl::ConsumePrefix(&address, "[");
  const std::string host(address.substr(0, address.find(bracketed ? ']' : ':')));
  // With anything but a port after the host, gRPC would read the target in some other way.
  const absl::string_view port = absl::ClippedSubstr(address, host.size() + (bracketed ? 2 : 1));
  if (port.find_first_not_of("0123456789") != absl::string_view::npos) return false;
  if (in6_addr ipv6{}; bracketed)
    return inet_pton(AF_INET6, host.c_str(), &ipv6) == 1 && IN6_IS_ADDR_LOOPBACK(&ipv6);
  in_addr ipv4{};
  return absl::EqualsIgnoreCase(host, "localhost") ||
         (inet_pton(AF_INET, host.c_str(), &ipv4) == 1 && host.starts_with("127."));
}

}  // namespace

// The forms are in https://github.com/grpc/grpc/blob/master/doc/naming.md.
bool IsLoopback(absl::string_view target) {
  if (absl::StartsWith(target, "unix:") || absl::StartsWith(target, "unix-abstract:")) return true;
  for (const absl::string_view scheme : {"dns:", "ipv4:", "ipv6:"}) {
    if (!absl::ConsumePrefix(&target, scheme)) continue;
    const std::vector<absl::string_view> addresses =
        absl::StrSplit(absl::StripPrefix(target, "///"), ',');
    return std::ranges::all_of(addresses, IsLoopbackAddress);
  }
  return IsLoopbackAddress(target);
}

}  // namespace tictactoe::client_internal
