#pragma once

// A bare HTTP/1.1 caller, so that tests choose every byte that the server gets.

#include <string>

#include "tests/support/server_process.h"

namespace tictactoe::test {

inline constexpr char kAnyHttpPort[] = "--http-listen=127.0.0.1:0";

// A call's bytes. `headers` are whole lines.
std::string Post(const std::string& rpc, const std::string& body, const std::string& headers = "",
                 const std::string& type = "application/json");
// The same for a stream, whose message it puts in a frame.
std::string PostStream(const std::string& rpc, const std::string& message,
                       const std::string& headers = "",
                       const std::string& type = "application/connect+json");

struct HttpReply {
  int status = 0;  // 0 if the connection closed instead.
  std::string head;
  std::string body;  // Empty for a stream.
};

struct Frame {
  bool ends = false;
  std::string payload;
};

class HttpConnection {
 public:
  // The sockets between here and the server hold megabytes, or with kSmall about 100 KB. A test
  // that stops reading has to fill them and finish within the 20 s that the server waits for it.
  enum class Buffers { kUsual, kSmall };

  explicit HttpConnection(const ServerProcess& server, Buffers buffers = Buffers::kUsual);
  HttpConnection(const HttpConnection&) = delete;
  ~HttpConnection();

  int descriptor() const { return socket_; }
  void Send(const std::string& bytes);
  void EndWrites();
  // Waits for a reply to begin, and leaves most of a large one unread.
  void AwaitReply() { ReadMore(); }
  HttpReply Read();
  HttpReply Ask(const std::string& request) {
    Send(request);
    return Read();
  }
  // The next of a stream. Throws if there is none.
  Frame ReadFrame();
  // Waits for the server to close, and gives what was still unread.
  std::string ReadToEnd();

 private:
  bool ReadMore();
  std::string Take(size_t size);
  std::string TakeThrough(const std::string& end);

  int socket_;
  std::string unread_;
};

// On a connection of its own.
inline HttpReply Ask(const ServerProcess& server, const std::string& request) {
  return HttpConnection(server).Ask(request);
}

}  // namespace tictactoe::test
