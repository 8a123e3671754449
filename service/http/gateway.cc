#include "service/http/gateway.h"

#include <netinet/tcp.h>
#include <sstream>
#include <utility>  // Asio 1.74 needs it, and doesn't include it.

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>

#include "absl/container/flat_hash_set.h"
#include "service/base/status_macros.h"
#include "service/grpc/acceptor.h"
#include "service/http/exchange.h"

namespace tictactoe::service {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr size_t kMaxConnections = 10'000;
constexpr std::chrono::seconds kTimeToSendRequest{10};
// Above the 60 s for which proxies keep a connection.
constexpr std::chrono::seconds kIdleTime{75};
// For the other half of a connection, once one half is closed. A call gets longer, unless it may
// last so long that a caller who has gone should not be waited for.
constexpr std::chrono::seconds kLingerTime{1};
constexpr std::chrono::seconds kTimeToAnswerHalfClosed{10};
constexpr std::chrono::milliseconds kFlushTime{300};
constexpr int kSecondsBeforeProbing = 20;

class Connection;

// What the connections of one gateway share, on the gateway's one thread.
struct Shared {
  ExchangeEnvironment exchanges;
  std::optional<std::chrono::milliseconds> max_connection_age;
  std::optional<asio::ssl::context> tls;  // A connection outlives the one that it began with.
  Budget large_requests{256 << 20};
  absl::flat_hash_set<Connection*> connections;
  bool stopping = false;
};

// One peer. A connection is owned by whatever it is waiting for, and goes on reading while it
// answers, since that is how it learns that the peer has gone.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Shared& shared, tcp::socket socket) : shared_(shared), socket_(std::move(socket)) {
    shared_.connections.insert(this);
    error_code gone;
    peer_ = (std::ostringstream() << "http:" << socket_.remote_endpoint(gone)).str();
  }
  ~Connection() { shared_.connections.erase(this); }

  void Start() {
    CloseAfter(kTimeToSendRequest);
    if (!shared_.tls) return Read();
    tls_.emplace(socket_, *shared_.tls)
        .async_handshake(asio::ssl::stream_base::server,
                         [this, self = shared_from_this()](error_code error) {
                           if (error) return Close();
                           Read();
                         });
  }

  bool answering() const { return state_ == State::kAnswering; }

  void Close() {
    state_ = State::kClosed;
    timer_.cancel();
    error_code ignored;
    socket_.close(ignored);
    if (exchange_) exchange_->Cancel();
  }

 private:
  // In the order in which a connection goes through them. `100 Continue` counts as an answer.
  enum class State { kIdle, kReceiving, kAnswering, kLingering, kClosed };

  void CloseAfter(std::chrono::seconds time) {
    timer_.expires_after(time);
    timer_.async_wait([this, self = shared_from_this()](error_code cancelled) {
      // A timer that has just gone off can't be cancelled any more.
      if (!cancelled && timer_.expiry() <= asio::steady_timer::clock_type::now()) Close();
    });
  }

  void Read() {
    // Requests that wait for their turn are left in the socket, beyond the first few.
    const bool full = answering() && reader_.bytes_held() > RequestReader::kMaxHeaderBytes;
    // A stream may never end, and only reading would tell when its peer has gone.
    if (full && may_last_long()) return Close();
    if (full || state_ == State::kClosed || std::exchange(reading_, true)) return;
    auto on_read = [this, self = shared_from_this()](error_code error, size_t size) {
      if (error) return answering() ? OnPeerDone() : Close();
      reading_ = false;
      if (state_ < State::kLingering) reader_.Add({buffer_.data(), size});
      if (state_ < State::kAnswering) TakeRequest();
      Read();
    };
    if (tls_) return tls_->async_read_some(asio::buffer(buffer_), on_read);
    socket_.async_read_some(asio::buffer(buffer_), on_read);
  }

  bool may_last_long() const { return exchange_ && exchange_->may_last_long(); }

  // The peer may have closed only its own half, and still wait for an answer.
  void OnPeerDone() {
    peer_done_ = true;
    CloseAfter(may_last_long() ? kLingerTime : kTimeToAnswerHalfClosed);
  }

  void TakeRequest() {
    RequestReader::Outcome outcome = reader_.Next();
    auto* request = std::get_if<HttpRequest>(&outcome);
    request_bytes_ = {};
    if (const size_t held = request ? request->body.size() : reader_.bytes_held();
        held > kSmallHttpMessageBytes) {
      request_bytes_ = shared_.large_requests.Borrow(static_cast<int64_t>(held));
      if (!request_bytes_) {
        return Refuse(ConnectReply().Unary(shared_.exchanges.RefuseForLackOfRoom(
                          "too many large requests are arriving", peer_)),
                      request ? request->Header("origin") : reader_.origin());
      }
    }
    if (auto* refusal = std::get_if<HttpResponse>(&outcome))
      return Refuse(std::move(*refusal), reader_.origin());
    if (request != nullptr) {
      if (shared_.max_connection_age)
        request->keep_alive &=
            std::chrono::steady_clock::now() < opened_ + *shared_.max_connection_age;
      BeginAnswer();
      exchange_.emplace(shared_.exchanges, std::move(*request), peer_);
      return AskForPiece();
    }
    if (state_ == State::kIdle && reader_.bytes_held() > 0) {
      state_ = State::kReceiving;
      CloseAfter(kTimeToSendRequest);
    }
    if (std::get<RequestReader::NeedsMore>(outcome).awaits_continue) {
      state_ = State::kAnswering;
      Write({"HTTP/1.1 100 Continue\r\n\r\n"}, [this] { AwaitRequest(State::kReceiving); });
    }
  }

  void BeginAnswer() {
    state_ = State::kAnswering;
    if (peer_done_) return CloseAfter(kTimeToAnswerHalfClosed);
    timer_.expires_at(asio::steady_timer::time_point::max());
  }

  void Refuse(HttpResponse response, absl::string_view origin) {
    BeginAnswer();
    const ResponseOptions last_response{shared_.exchanges.origins.HeadersFor(origin)};
    Write({SerializeHead(response, last_response, shared_.exchanges.server.now()), response.body},
          [this] { Linger(); });
  }

  void AskForPiece() {
    exchange_->Next([this, self = shared_from_this()](Exchange::Piece piece) mutable {
      asio::post(socket_.get_executor(),
                 std::bind_front(&Connection::OnPiece, std::move(self), std::move(piece)));
    });
  }

  void OnPiece(const Exchange::Piece& piece) {
    request_bytes_ = {};
    Read();
    if (!piece.last) return Write(piece, [this] { AskForPiece(); });
    Write(piece, [this, keep_alive = piece.keep_alive] { FinishAnswer(keep_alive); });
  }

  void FinishAnswer(bool keep_alive) {
    exchange_.reset();
    if (!keep_alive || shared_.stopping) return Linger();
    CloseAfter(peer_done_ ? kLingerTime : kIdleTime);
    AwaitRequest(State::kIdle);
  }

  void AwaitRequest(State state) {
    state_ = state;
    TakeRequest();
    Read();
  }

  // Closing with bytes unread would reset the connection, and could cost the peer its response.
  void Linger() {
    if (shared_.stopping) return Close();
    state_ = State::kLingering;
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    CloseAfter(kLingerTime);
    Read();
  }

  void Write(Exchange::Piece piece, std::function<void()> then) {
    if (state_ == State::kClosed) return;
    unwritten_ = std::move(piece);
    auto on_written = [this, self = shared_from_this(), then](error_code error, size_t) {
      unwritten_ = {};
      if (error || state_ == State::kClosed) return Close();
      then();
    };
    const absl::string_view body = unwritten_.body.Flatten();
    const std::array<asio::const_buffer, 2> buffers{asio::buffer(unwritten_.head),
                                                    asio::buffer(body.data(), body.size())};
    if (tls_) return asio::async_write(*tls_, buffers, on_written);
    asio::async_write(socket_, buffers, on_written);
  }

  Shared& shared_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  asio::steady_timer timer_{socket_.get_executor()};
  std::string peer_;
  const std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  State state_ = State::kReceiving;
  bool reading_ = false;    // Stays set once a read has failed.
  bool peer_done_ = false;  // The peer will send nothing more.
  std::array<char, 8192> buffer_;
  RequestReader reader_;
  Budget::Loan request_bytes_;
  std::optional<Exchange> exchange_;
  Exchange::Piece unwritten_;
};

absl::StatusOr<asio::ssl::context> NewTlsContext(const Tls& tls) try {
  asio::ssl::context context(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.use_certificate_chain(asio::buffer(tls.certificate));
  context.use_private_key(asio::buffer(tls.key), asio::ssl::context::pem);
  if (tls.client_ca.empty()) return context;
  context.add_certificate_authority(asio::buffer(tls.client_ca));
  // A browser offers only the certificates of the authorities that the server names.
  const auto* authorities =
      X509_STORE_get0_objects(SSL_CTX_get_cert_store(context.native_handle()));
  for (int i = 0; i < sk_X509_OBJECT_num(authorities); ++i) {
    SSL_CTX_add_client_CA(context.native_handle(),
                          X509_OBJECT_get0_X509(sk_X509_OBJECT_value(authorities, i)));
  }
  context.set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
  // Without a name for its sessions, OpenSSL fails a verified client that resumes one.
  const unsigned char name[] = "tictactoe";
  SSL_CTX_set_session_id_context(context.native_handle(), name, sizeof(name));
  return context;
} catch (const boost::system::system_error& error) {
  return absl::InvalidArgumentError(
      absl::StrCat("can't use the TLS files for HTTP: ", error.what()));
}

class AsioGateway final : public Gateway {
 public:
  AsioGateway(Server& server, Origins origins, Metrics* metrics,
              std::optional<std::chrono::milliseconds> max_connection_age)
      : shared_{{server, std::move(origins), metrics}, max_connection_age} {}

  ~AsioGateway() override {
    acceptor_.reset();
    asio::post(io_, [this] { Stop(std::chrono::steady_clock::now() + kFlushTime); });
  }

  absl::Status Listen(const std::string& address, const Tls& tls) {
    if (!tls.certificate.empty()) RETURN_IF_ERROR(ReplaceTls(tls));
    ASSIGN_OR_RETURN(acceptor_, Acceptor::Listen(address));
    acceptor_->Start([this](int, int descriptor) {
      asio::post(io_, [this, descriptor] { Adopt(descriptor); });
    });
    return absl::OkStatus();
  }

  absl::Status ReplaceTls(const Tls& tls) override {
    ASSIGN_OR_RETURN(asio::ssl::context context, NewTlsContext(tls));
    asio::post(io_, [this, ready = std::move(context)]() mutable {
      shared_.tls.emplace(std::move(ready));
    });
    return absl::OkStatus();
  }

  std::string address() const override { return acceptor_->address(); }

 private:
  void Adopt(int descriptor) {
    // A quiet stream whose peer has vanished would otherwise stay for ever. And the kernel would
    // take megabytes of replies that a peer doesn't read, which no budget counts.
    for (const auto [level, option, value] :
         {std::array{SOL_SOCKET, SO_KEEPALIVE, 1},
          {IPPROTO_TCP, TCP_KEEPIDLE, kSecondsBeforeProbing},
          {IPPROTO_TCP, TCP_KEEPINTVL, kSecondsBeforeProbing},
          {IPPROTO_TCP, TCP_NOTSENT_LOWAT, int{kSmallHttpMessageBytes}}}) {
      setsockopt(descriptor, level, option, &value, sizeof(value));
    }
    tcp::socket socket(io_);
    error_code error;
    // The protocol only matters to a socket that has yet to connect.
    if (socket.assign(tcp::v6(), descriptor, error)) return void(close(descriptor));
    if (shared_.connections.size() < kMaxConnections)
      return std::make_shared<Connection>(shared_, std::move(socket))->Start();
    shared_.exchanges.RefuseForLackOfRoom("there are too many HTTP connections", "");
  }

  // Goes on until every connection is gone.
  void Stop(std::chrono::steady_clock::time_point cut_off) {
    shared_.stopping = true;
    for (Connection* connection : shared_.connections) {
      if (!connection->answering() || std::chrono::steady_clock::now() > cut_off)
        connection->Close();
    }
    if (shared_.connections.empty()) return running_.reset();
    stop_timer_.expires_after(std::chrono::milliseconds(5));
    stop_timer_.async_wait([this, cut_off](error_code) { Stop(cut_off); });
  }

  asio::io_context io_{/*concurrency_hint=*/1};
  asio::executor_work_guard<asio::io_context::executor_type> running_{io_.get_executor()};
  asio::steady_timer stop_timer_{io_};
  Shared shared_;
  std::unique_ptr<Acceptor> acceptor_;
  std::jthread thread_{[this] { io_.run(); }};  // Last, so that it ends before the rest goes.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Gateway>> Gateway::Start(const GatewayOptions& options,
                                                        const ServerOptions& server_options,
                                                        Server& server, Metrics* metrics) {
  auto gateway =
      std::make_unique<AsioGateway>(server, Origins{options.origins, server_options.open()},
                                    metrics, server_options.max_connection_age);
  RETURN_IF_ERROR(gateway->Listen(options.listen, server_options.tls));
  return gateway;
}

}  // namespace tictactoe::service
