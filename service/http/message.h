#pragma once

// HTTP's messages as plain values, so that only wire.cc includes Beast.

#include <map>
#include <string>
#include <vector>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tictactoe::service {

struct HttpRequest {
  // Empty if there is no such header. The name must be in lower case.
  absl::string_view Header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? absl::string_view() : found->second;
  }

  std::string method;
  std::string path;                            // Without any query.
  std::map<std::string, std::string> headers;  // Repeats of one are joined by commas.
  std::string body;
  bool keep_alive = true;
  bool takes_chunks = true;  // HTTP/1.0 doesn't.
};

using HttpHeaders = std::vector<std::pair<absl::string_view, std::string>>;

struct HttpResponse {
  static HttpResponse Text(int status, absl::string_view sentence) {
    return {status,
            {{"Content-Type", "text/plain; charset=utf-8"}},
            absl::Cord(absl::StrCat(sentence, "\n"))};
  }

  static HttpResponse TooLarge() { return Text(413, "The body is over the limit of 1 MiB."); }

  int status = 200;
  HttpHeaders headers;
  absl::Cord body;
};

}  // namespace tictactoe::service
