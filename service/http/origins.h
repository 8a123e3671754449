#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/http/message.h"

namespace tictactoe::service {

// As a browser writes it, such as https://example.com:8443. Nothing if `url` is more or less than a
// scheme, a host and perhaps a port.
std::optional<std::string> ParseOrigin(absl::string_view url);

// Which web pages may call. Programs send no Origin header, and are not affected.
struct Origins {
  // The answer to a preflight, or to a call that must be refused. Nothing if the request may go on.
  std::optional<HttpResponse> Screen(const HttpRequest& request) const;
  // What lets an allowed page read the response to a request with this Origin header.
  HttpHeaders HeadersFor(absl::string_view origin) const;

  std::vector<std::string> allowed;  // Other sites, from ParseOrigin.
  bool server_is_open = true;        // The server asks for neither keys nor client certificates.
};

}  // namespace tictactoe::service
