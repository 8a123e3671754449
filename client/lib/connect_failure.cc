#include "client/lib/transport.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tictactoe::client_internal {
namespace {

constexpr absl::string_view kUnreachablePayload = "tictactoe/unreachable";
constexpr absl::string_view kHandshakePayload = "tictactoe/handshake-failed";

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

// What is left of gRPC's message without its prefixes. Empty if the connection was simply refused.
absl::string_view CauseIn(absl::string_view message) {
  if (absl::StrContains(message, "Connection refused")) return "";
  for (const absl::string_view lead : {" failed: ", "last error: ", "UNKNOWN: ", "UNAVAILABLE: "}) {
    if (const size_t at = message.find(lead); at != absl::string_view::npos) {
      message.remove_prefix(at + lead.size());
    }
  }
  return message;
}

}  // namespace

absl::Status CantConnectError(const std::vector<std::pair<std::string, std::string>>& failures,
                              bool uses_tls) {
  std::vector<std::string> descriptions;
  bool handshake_failed = false;
  for (const auto& [address, message] : failures) {
    std::string cause(CauseIn(message));
    if (const absl::string_view advice = HandshakeAdvice(cause, uses_tls); !advice.empty()) {
      cause = absl::StrCat("the handshake failed: ", advice, "; gRPC says: ", cause);
      handshake_failed = true;
    }
    descriptions.push_back(cause.empty() ? address : absl::StrCat(address, " (", cause, ")"));
  }
  absl::Status error = absl::UnavailableError(
      absl::StrCat("can't connect to ", absl::StrJoin(descriptions, " or ")));
  error.SetPayload(handshake_failed ? kHandshakePayload : kUnreachablePayload, absl::Cord());
  return error;
}

}  // namespace tictactoe::client_internal

namespace tictactoe {

ConnectFailure ConnectFailureOf(const absl::Status& status) {
  if (status.GetPayload(client_internal::kHandshakePayload)) return ConnectFailure::kHandshake;
  if (status.GetPayload(client_internal::kUnreachablePayload)) return ConnectFailure::kUnreachable;
  return ConnectFailure::kNone;
}

}  // namespace tictactoe
