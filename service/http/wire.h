#pragma once

// HTTP/1.1 as bytes, by way of Beast.

#include <chrono>
#include <memory>
#include <string>
#include <variant>

#include "service/grpc/server.h"
#include "service/http/message.h"

namespace tictactoe::service {

// Makes requests of a connection's bytes, however they are split. Not thread-safe.
class RequestReader {
 public:
  static constexpr size_t kMaxHeaderBytes = 16 << 10;
  // The largest message, and the frame that a stream puts around it.
  static constexpr size_t kMaxBodyBytes = kMaxRequestBytes + 5;

  struct NeedsMore {
    bool awaits_continue = false;  // The peer holds its body back until it is sent `100 Continue`.
  };
  // A response is the refusal of a request that is malformed or too large. Nothing can follow it.
  using Outcome = std::variant<NeedsMore, HttpRequest, HttpResponse>;

  RequestReader();
  ~RequestReader();

  void Add(absl::string_view bytes) { unread_.append(bytes.data(), bytes.size()); }
  Outcome Next();

  // What the reader holds of requests that Next has yet to give.
  size_t bytes_held() const;
  // The Origin header of the request that is arriving or was refused, if it has come.
  absl::string_view origin() const;

 private:
  struct Parser;

  std::string unread_;
  std::unique_ptr<Parser> parser_;  // Null between requests.
};

// What a request decides about the form of its response.
struct ResponseOptions {
  HttpHeaders cors_headers;
  bool keep_alive = false;
  bool chunks = false;  // A stream is sent in chunks.
  bool head_only = false;
};

// The status line and the headers. They give the body's length, unless the response `streams`.
// The page sets its clocks by the `date`.
std::string SerializeHead(const HttpResponse& response, const ResponseOptions& options,
                          std::chrono::system_clock::time_point date, bool streams = false);
std::string SerializeChunk(absl::string_view bytes, bool last);

}  // namespace tictactoe::service
