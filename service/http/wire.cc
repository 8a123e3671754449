#include "service/http/wire.h"

#include <utility>  // Asio 1.74 needs it, and doesn't include it.

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/time/clock.h"

namespace tictactoe::service {
namespace {

namespace http = boost::beast::http;

absl::string_view View(boost::beast::string_view text) { return {text.data(), text.size()}; }

HttpResponse RefusalFor(const boost::beast::error_code& error) {
  if (error == http::error::body_limit) return HttpResponse::TooLarge();
  if (error == http::error::header_limit)
    return HttpResponse::Text(431, "The headers are over the limit of 16 KiB.");
  return HttpResponse::Text(
      400, absl::StrCat("This is not an HTTP/1.1 request: ", error.message(), "."));
}

HttpRequest ToRequest(http::request<http::string_body> message) {
  const absl::string_view target = View(message.target());
  HttpRequest request{.method = std::string(View(message.method_string())),
                      .path = std::string(target.substr(0, target.find('?'))),
                      .body = std::move(message.body()),
                      .keep_alive = message.keep_alive(),
                      .takes_chunks = message.version() >= 11};
  for (const auto& field : message) {
    std::string& value = request.headers[absl::AsciiStrToLower(View(field.name_string()))];
    absl::StrAppend(&value, value.empty() ? "" : ", ", View(field.value()));
  }
  return request;
}

}  // namespace

std::string SerializeHead(const HttpResponse& response, const ResponseOptions& options,
                          std::chrono::system_clock::time_point date, bool streams) {
  http::response<http::string_body> head;
  for (const HttpHeaders* headers : {&response.headers, &options.cors_headers}) {
    for (const auto& [name, value] : *headers) head.insert({name.data(), name.size()}, value);
  }
  head.set("Date", absl::FormatTime("%a, %d %b %Y %H:%M:%S GMT", absl::FromChrono(date),
                                    absl::UTCTimeZone()));
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Connection", options.keep_alive ? "keep-alive" : "close");
  head.chunked(streams && options.chunks);
  if (!streams && response.status != 204) head.content_length(response.body.size());
  return boost::beast::buffers_to_string(http::fields::writer(head, 11, response.status).get());
}

std::string SerializeChunk(absl::string_view bytes, bool last) {
  using boost::beast::buffers_to_string;
  return buffers_to_string(http::make_chunk(boost::asio::buffer(bytes.data(), bytes.size()))) +
         (last ? buffers_to_string(http::make_chunk_last()) : "");
}

struct RequestReader::Parser : http::request_parser<http::string_body> {
  size_t header_bytes = 0;
};

RequestReader::RequestReader() = default;
RequestReader::~RequestReader() = default;

RequestReader::Outcome RequestReader::Next() {
  NeedsMore waiting;
  while (!unread_.empty()) {
    if (!parser_) {
      parser_ = std::make_unique<Parser>();
      parser_->header_limit(kMaxHeaderBytes);
      parser_->body_limit(kMaxBodyBytes);
    }
    const bool in_header = !parser_->is_header_done();
    boost::beast::error_code error;
    const size_t used = parser_->put(boost::asio::buffer(unread_), error);
    unread_.erase(0, used);
    if (in_header) parser_->header_bytes += used;
    // Beast's limit leaves out the lines that it has used, and those that come with chunks.
    const size_t unused = error == http::error::need_more ? unread_.size() : 0;
    if (parser_->header_bytes + unused > kMaxHeaderBytes) error = http::error::header_limit;
    if (error == http::error::need_more) break;
    if (error) return RefusalFor(error);

    const http::request<http::string_body>& message = parser_->get();
    if (in_header && parser_->is_header_done()) {
      // Beast would take such a body for the next request, where a proxy might not.
      if (message.count(http::field::transfer_encoding) > 0 && !parser_->chunked()) {
        return HttpResponse::Text(400, "The only transfer coding is chunked.");
      }
      waiting.awaits_continue =
          message.version() >= 11 &&
          absl::EqualsIgnoreCase(View(message[http::field::expect]), "100-continue");
    }
    if (parser_->is_done()) return ToRequest(std::exchange(parser_, nullptr)->release());
  }
  return waiting;
}

absl::string_view RequestReader::origin() const {
  return parser_ ? View(parser_->get()[http::field::origin]) : "";
}

size_t RequestReader::bytes_held() const {
  return unread_.size() + (parser_ ? parser_->header_bytes + parser_->get().body().size() : 0);
}

}  // namespace tictactoe::service
