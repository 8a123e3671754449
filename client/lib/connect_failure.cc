#include "client/lib/transport.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tictactoe::client_internal {
namespace {

// gRPC has no codes for these failures, only words. Empty if they don't tell of a handshake.
absl::string_view HandshakeAdvice(absl::string_view reason, bool uses_tls) {
  const std::string text = absl::AsciiStrToLower(reason);
  const auto mentions = [&](std::initializer_list<absl::string_view> phrases) {
    return std::ranges::any_of(phrases,
                               [&](auto phrase) { return absl::StrContains(text, phrase); });
  };
  if (mentions({"verify failed", "verify_failed"})) {
    return "the server's certificate has expired, or is not from a trusted CA";
  }
  if (mentions({"peer name", "hostname verification"})) {
    return "the server's certificate is for another host name";
  }
  if (mentions({"wrong version number", "wrong_version_number"}))
    return "the server doesn't use TLS";
  if (!mentions({"handshake", "socket closed", "reset by peer", "broken pipe", "end of tcp stream",
                 "failed parsing http/2", "unwrap failed"})) {
    return "";
  }
  return uses_tls ? "the server may want a client certificate from its CA, or may not use TLS"
                  : "the server may want TLS";
}

}  // namespace

std::string CauseOfConnectFailure(absl::string_view message, bool uses_tls) {
  if (absl::StrContains(message, "Connection refused")) return "";
  for (const absl::string_view lead : {" failed: ", "last error: ", "UNKNOWN: ", "UNAVAILABLE: "}) {
    if (const size_t at = message.find(lead); at != absl::string_view::npos) {
      message.remove_prefix(at + lead.size());
    }
  }
  const absl::string_view advice = HandshakeAdvice(message, uses_tls);
  if (advice.empty()) return std::string{message};
  return absl::StrCat("the handshake failed: ", advice, "; gRPC says: ", message);
}

}  // namespace tictactoe::client_internal
