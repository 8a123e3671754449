#include "service/store/postgres/postgres_url.h"

#include <libpq-fe.h>

#include <map>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tictactoe::service {
namespace {

using UrlParts = std::map<std::string, std::string>;

// The error is libpq's own, which may quote any of the URL.
absl::StatusOr<UrlParts> ParseUrl(const std::string& url) {
  char* error = nullptr;
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), &error), PQconninfoFree);
  const std::unique_ptr<char, decltype(&PQfreemem)> owned_error(error, PQfreemem);
  if (!options)
    return absl::InvalidArgumentError(absl::StripAsciiWhitespace(absl::NullSafeStringView(error)));
  UrlParts parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  return parts;
}

// libpq takes the pieces of a password with a bare @ or / in it for a host or a database, which its
// later errors would quote.
bool HasStrayAtSign(const std::string& url) {
  const size_t user_end = url.find_first_of("@/", url.find("://") + 3);
  if (user_end == std::string::npos) return false;
  // Among the options an @ is plain text, provided that they follow a slash.
  const size_t next = url.find_first_of("@?", user_end + 1);
  return next != std::string::npos && url[next] == '@';
}

absl::Status MalformedUrl() {
  return absl::InvalidArgumentError(
      "expected postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE, with any @, /, ? or % "
      "in the user, password or database percent-encoded");
}

absl::Status WhyUnparsable(const std::string& url, const absl::Status& from_libpq) {
  const size_t options = url.find('?', url.rfind('@') + 1);
  if (options == std::string::npos || !ParseUrl(url.substr(0, options)).ok()) return MalformedUrl();
  // This error quotes only an option's name, which is safe unless a password has a bare & in it.
  if (absl::StartsWith(from_libpq.message(), "invalid URI query parameter") &&
      url.find("password", url.find('?')) == std::string::npos) {
    return from_libpq;
  }
  return absl::InvalidArgumentError(
      "an option after the ? is unknown, or has a bare &, = or % in its value");
}

}  // namespace

absl::StatusOr<std::string> DescribePostgresUrl(const std::string& url) {
  if (HasStrayAtSign(url)) return MalformedUrl();
  absl::StatusOr<UrlParts> parts = ParseUrl(url);
  if (!parts.ok()) return WhyUnparsable(url, parts.status());
  const std::string &user = (*parts)["user"], &port = (*parts)["port"];
  // With the host left out, the password stands where the port should.
  if (port.find_first_not_of("0123456789,") != std::string::npos) return MalformedUrl();
  return absl::StrCat("postgresql://", user, user.empty() ? "" : "@", (*parts)["host"],
                      port.empty() ? "" : ":", port, "/", (*parts)["dbname"]);
}

}  // namespace tictactoe::service
