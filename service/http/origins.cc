#include "service/http/origins.h"

#include <arpa/inet.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tictactoe::service {
namespace {

// HOST or HOST:PORT. Empty if the origin has no scheme of the web's.
absl::string_view AuthorityOf(absl::string_view origin) {
  return absl::ConsumePrefix(&origin, "http://") || absl::ConsumePrefix(&origin, "https://")
             ? origin
             : "";
}

// Any other name could be an attacker's, made to resolve to this machine after its page had loaded.
bool IsOwnPage(const HttpRequest& request) {
  const absl::string_view authority = AuthorityOf(request.Header("origin"));
  if (!absl::EqualsIgnoreCase(authority, request.Header("host"))) return false;
  const std::string host(authority.substr(0, authority.find(':')));
  in_addr address{};
  // Only an IPv6 address has brackets.
  return host == "localhost" || host.starts_with('[') ||
         inet_pton(AF_INET, host.c_str(), &address) == 1;
}

}  // namespace

std::optional<std::string> ParseOrigin(absl::string_view url) {
  const std::string lower =
      absl::AsciiStrToLower(absl::StripSuffix(absl::StripAsciiWhitespace(url), "/"));
  const absl::string_view origin =
      absl::StripSuffix(lower, lower.starts_with("https") ? ":443" : ":80");
  const absl::string_view authority = AuthorityOf(origin);
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains(".-_:[]", c);
  };
  if (authority.empty() || !std::ranges::all_of(authority, allowed)) return std::nullopt;
  return std::string(origin);
}

std::optional<HttpResponse> Origins::Screen(const HttpRequest& request) const {
  if (!request.headers.contains("origin")) return std::nullopt;
  const bool listed = std::ranges::count(allowed, request.Header("origin")) > 0;
  const bool preflight = request.method == "OPTIONS";
  if (listed && preflight) {
    return HttpResponse{204,
                        {{"Access-Control-Allow-Methods", "POST"},
                         {"Access-Control-Allow-Headers",
                          std::string(request.Header("access-control-request-headers"))},
                         {"Access-Control-Max-Age", "7200"}}};
  }
  if (listed || (!preflight && (!server_is_open || IsOwnPage(request)))) return std::nullopt;
  return HttpResponse::Text(
      403, "This page's site may not call this server. Name it in --http-origins.");
}

HttpHeaders Origins::HeadersFor(absl::string_view origin) const {
  const auto listed = std::ranges::find(allowed, origin);
  if (listed == allowed.end()) return {};
  return {{"Access-Control-Allow-Origin", *listed}, {"Vary", "Origin"}};
}

}  // namespace tictactoe::service
