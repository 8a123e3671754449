#include "service/http/page.h"

#include "absl/strings/match.h"

namespace tictactoe::service {
namespace {

constexpr char kContentSecurityPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for "
    "'script'";

const char* ContentType(absl::string_view name) {
  if (absl::EndsWith(name, ".js")) return "text/javascript; charset=utf-8";
  if (absl::EndsWith(name, ".css")) return "text/css; charset=utf-8";
  return absl::EndsWith(name, ".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

std::optional<HttpResponse> PageFile(absl::string_view path) {
  for (const auto& [name, content] : EmbeddedPageFiles()) {
    if (name != (path == "/" ? "/index.html" : path)) continue;
    return HttpResponse{200,
                        {{"Content-Type", ContentType(name)},
                         {"Content-Security-Policy", kContentSecurityPolicy},
                         {"Cache-Control", "no-cache"}},
                        absl::Cord(content)};
  }
  return std::nullopt;
}

}  // namespace tictactoe::service
