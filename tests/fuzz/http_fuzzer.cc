// Any bytes give the same requests however they are split. Each becomes a call or a refusal, and
// nothing that a peer sends can add a line to a response's headers.

#include <cstdint>
#include <cstdlib>

#include "service/base/refusal.h"
#include "service/http/connect.h"
#include "service/http/origins.h"
#include "service/http/wire.h"

namespace tictactoe::service {
namespace {

void Require(bool condition) {
  if (!condition) std::abort();
}

void CheckHeaders(const HttpResponse& response) {
  for (const auto& [name, value] : response.headers)
    Require(value.find_first_of("\r\n") == std::string::npos);
}

void Answer(const HttpRequest& request) {
  const Origins origins{.allowed = {"http://a"}};
  if (const std::optional<HttpResponse> screened = origins.Screen(request))
    return CheckHeaders(*screened);
  const std::variant<ConnectCall, HttpResponse> translated =
      Translate(request, FindMethod(request.path));
  if (const auto* refusal = std::get_if<HttpResponse>(&translated)) return CheckHeaders(*refusal);
  const ConnectReply& reply = std::get<ConnectCall>(translated).reply;
  const HttpResponse error = reply.Unary(EndWith(Refusal(reason::kInvalidRequest, "bad")));
  Require(error.status == 400 && error.body.size() < 4096);
}

// The whole requests in the bytes, as text.
std::string Read(absl::string_view bytes, size_t piece_size) {
  std::string requests;
  RequestReader reader;
  for (size_t start = 0; start < bytes.size(); start += piece_size) {
    reader.Add(bytes.substr(start, piece_size));
    for (RequestReader::Outcome next = reader.Next(); next.index() != 0; next = reader.Next()) {
      const auto* request = std::get_if<HttpRequest>(&next);
      if (request == nullptr) return requests;
      if (piece_size == bytes.size()) Answer(*request);
      absl::StrAppend(&requests, request->method, " ", request->path, " ", request->body, "\n");
    }
  }
  return requests;
}

void Fuzz(absl::string_view bytes) {
  Require(Read(bytes, bytes.size()) == Read(bytes, 1 + bytes.size() % 7));
  // Few changes keep a body's length right, so the bytes are tried as a body too.
  Answer({"POST",
          "/tictactoe.v1.GameService/CreateGame",
          {{"content-type", "application/json"}},
          std::string(bytes)});
}

}  // namespace
}  // namespace tictactoe::service

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tictactoe::service::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
