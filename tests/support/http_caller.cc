#include "tests/support/http_caller.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <stdexcept>
#include <utility>

#include "absl/strings/str_cat.h"

namespace tictactoe::test {

std::string Post(const std::string& rpc, const std::string& body, const std::string& headers,
                 const std::string& type) {
  return absl::StrCat("POST /tictactoe.v1.GameService/", rpc, " HTTP/1.1\r\n", headers,
                      "Content-Type: ", type, "\r\nContent-Length: ", body.size(), "\r\n\r\n",
                      body);
}

std::string PostStream(const std::string& rpc, const std::string& message,
                       const std::string& headers, const std::string& type) {
  const uint32_t length = htonl(message.size());
  return Post(rpc, '\0' + std::string(reinterpret_cast<const char*>(&length), 4) + message, headers,
              type);
}

HttpConnection::HttpConnection(const ServerProcess& server, Buffers buffers)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  if (buffers == Buffers::kSmall) {
    const int segment_bytes = 1000;  // Linux sizes the server's send buffer by it.
    const int receive_bytes = 8192;
    setsockopt(socket_, IPPROTO_TCP, TCP_MAXSEG, &segment_bytes, sizeof(segment_bytes));
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &receive_bytes, sizeof(receive_bytes));
  }
  const std::string where = server.http_address();
  const sockaddr_in address{
      AF_INET, htons(std::stoi(where.substr(where.find(':') + 1))), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0)
    throw std::runtime_error("can't connect to " + where);
}

HttpConnection::~HttpConnection() { close(socket_); }

void HttpConnection::Send(const std::string& bytes) {
  send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void HttpConnection::EndWrites() { shutdown(socket_, SHUT_WR); }

HttpReply HttpConnection::Read() {
  HttpReply reply{.head = TakeThrough("\r\n\r\n")};
  if (reply.head.empty()) return reply;
  reply.status = std::stoi(reply.head.substr(reply.head.find(' ')));
  if (const size_t length = reply.head.find("Content-Length:"); length != std::string::npos) {
    reply.body = Take(std::stoul(reply.head.substr(reply.head.find(' ', length))));
  }
  return reply;
}

Frame HttpConnection::ReadFrame() {
  // The server puts each frame in a chunk of its own.
  const std::string frame = Take(std::stoul(TakeThrough("\r\n"), nullptr, 16));
  const bool ends = frame.at(0) != 0;
  Take(ends ? sizeof("\r\n0\r\n\r\n") - 1 : 2);
  return {ends, frame.substr(5)};
}

std::string HttpConnection::ReadToEnd() {
  while (ReadMore()) continue;
  return std::exchange(unread_, "");
}

bool HttpConnection::ReadMore() {
  char bytes[65536];
  const ssize_t size = recv(socket_, bytes, sizeof(bytes), 0);
  if (size > 0) unread_.append(bytes, size);
  return size > 0;
}

std::string HttpConnection::Take(size_t size) {
  while (unread_.size() < size && ReadMore()) continue;
  std::string taken = unread_.substr(0, size);
  unread_.erase(0, size);
  return taken;
}

std::string HttpConnection::TakeThrough(const std::string& end) {
  while (unread_.find(end) == std::string::npos) {
    if (!ReadMore()) return "";
  }
  return Take(unread_.find(end) + end.size());
}

}  // namespace tictactoe::test
