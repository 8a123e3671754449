#pragma once

// The C++ client of tictactoe-server. game_service.proto describes each request and response.
//
// Calls block, and are retried wherever that is safe. A refusal has a ReasonOf() and changed
// nothing. After UNAVAILABLE or DEADLINE_EXCEEDED the outcome is unknown.

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "tictactoe/reasons.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe {

namespace client_internal {
class ServerPool;
class Stream;
}  // namespace client_internal

// Paths of PEM files, which are read when the Client is made.
struct TlsOptions {
  // The authorities that may vouch for a server. Empty: those in SSL_CERT_FILE, or else the
  // system's.
  std::string ca_file;
  // For mutual TLS, both: the client's certificate chain, and its key without a passphrase.
  std::string cert_file;
  std::string key_file;
};

struct ClientOptions {
  // Replicas of one service, as HOST:PORT or any gRPC target. Calls stay with one until it fails.
  std::vector<std::string> servers = {"127.0.0.1:50051"};
  // For a whole call, retries included. Until some server has answered, a call fails sooner: as
  // soon as no server has accepted its connection.
  absl::Duration timeout = absl::Seconds(20);
  // How long a silent server is waited for before the next is tried. Later rounds wait longer.
  absl::Duration attempt_timeout = absl::Seconds(3);
  // How long a broken watch or AwaitTurn keeps trying to resume.
  absl::Duration resume_timeout = absl::Hours(1);
  // An API key or a seat token, sent with every call. Whitespace around it is dropped.
  std::string token;
  // Absent: no TLS. A token then goes only to servers on this machine: localhost, 127.0.0.0/8, ::1
  // and Unix sockets.
  std::optional<TlsOptions> tls;
  // Lets a token go to any server without TLS, where anyone on the network can read it.
  bool plaintext = false;
};

// The server's reason for an error, such as reasons::kCellOccupied. Empty if it gave none.
std::string ReasonOf(const absl::Status& status);
// Whether a move was refused for its cell: one that is off the board, taken, unsupported or
// forbidden, or a column that is full.
bool IsIllegalMove(const absl::Status& status);
// An error that has this reason, such as one for a Rejection.
absl::Status ErrorWithReason(absl::StatusCode code, absl::string_view reason,
                             absl::string_view message);

enum class ConnectFailure {
  kNone,         // The call succeeded, or failed in some other way.
  kUnreachable,  // No server accepted a connection.
  kHandshake,    // A server was reached, but the two sides' TLS settings don't agree.
};
// Why a call failed without sending its request. Such an error is UNAVAILABLE, and has no reason.
ConnectFailure ConnectFailureOf(const absl::Status& status);

// Moves in bulk, over one stream. For one thread at a time. It may outlive its Client.
class PlayStream {
 public:
  PlayStream(PlayStream&&) noexcept;
  PlayStream& operator=(PlayStream&&) noexcept;
  ~PlayStream();

  // Returns a result for each move; a refused move is a result, not an error. After a break, the
  // batch is sent again if every move has a move_number. An error may leave some of the moves
  // played, and the stream stays usable.
  absl::StatusOr<v1::PlayResponse> Send(const v1::PlayRequest& request);

 private:
  friend class Client;
  explicit PlayStream(std::shared_ptr<client_internal::ServerPool> servers);

  std::shared_ptr<client_internal::ServerPool> servers_;
  std::unique_ptr<client_internal::Stream> stream_;
};

// Thread-safe. It connects on first use, and copies share their connections.
class Client {
 public:
  // Returns false to stop the watch.
  using WatchCallback = std::function<bool(const v1::WatchGameResponse&)>;
  using FeedCallback = std::function<bool(const v1::WatchGamesResponse&)>;

  explicit Client(ClientOptions options = {});

  // INVALID_ARGUMENT if the options can't be used. Every call then fails with the same error.
  absl::Status CheckOptions() const;

  // Picks a random game_id if the request has none.
  absl::StatusOr<v1::CreateGameResponse> CreateGame(const v1::CreateGameRequest& request) const;
  // Give a move_number: without one, a move that may have been played is never sent again.
  absl::StatusOr<v1::MoveResponse> Move(const v1::MoveRequest& request) const;
  absl::StatusOr<v1::GetGameResponse> GetGame(const v1::GetGameRequest& request) const;
  absl::StatusOr<v1::ListMovesResponse> ListMoves(const v1::ListMovesRequest& request) const;
  absl::StatusOr<v1::ResignResponse> Resign(const v1::ResignRequest& request) const;
  absl::StatusOr<v1::SuggestMoveResponse> SuggestMove(const v1::SuggestMoveRequest& request) const;
  absl::StatusOr<v1::ReviewGameResponse> ReviewGame(const v1::ReviewGameRequest& request) const;
  absl::StatusOr<v1::ListGamesResponse> ListGames(const v1::ListGamesRequest& request) const;
  // Also OK if the game is found to be gone after an attempt whose outcome is unknown.
  absl::StatusOr<v1::DeleteGameResponse> DeleteGame(const v1::DeleteGameRequest& request) const;
  absl::StatusOr<v1::EndGameResponse> EndGame(const v1::EndGameRequest& request) const;
  // Give a move_number, as for Move.
  absl::StatusOr<v1::TakeBackResponse> TakeBack(const v1::TakeBackRequest& request) const;
  absl::StatusOr<v1::GetStandingsResponse> GetStandings(
      const v1::GetStandingsRequest& request) const;
  absl::StatusOr<v1::OfferResponse> Offer(const v1::OfferRequest& request) const;
  absl::StatusOr<v1::AnswerOfferResponse> AnswerOffer(const v1::AnswerOfferRequest& request) const;

  // Waits for the player's turn or the game's end, but for 20 s at most, so look at next_player.
  // Neither `timeout` nor `attempt_timeout` cuts the wait short. An outage, or a server with no
  // room for another stream, is waited out for resume_timeout. CANCELLED if any thread requests
  // `stop`.
  absl::StatusOr<v1::AwaitTurnResponse> AwaitTurn(const v1::AwaitTurnRequest& request,
                                                  const std::stop_token& stop = {}) const;

  PlayStream Play() const;

  // Calls on_update on this thread: at once, then whenever there is news. Each move arrives once
  // and in order, across broken connections too. OK when the game is over, on_update stops it,
  // or any thread requests `stop`.
  absl::Status WatchGame(const v1::WatchGameRequest& request, const WatchCallback& on_update,
                         const std::stop_token& stop = {}) const;

  // The same for the games that start and end. Each ending arrives once, and on_update is called
  // with no games now and then, for the cursor. OK only when it is stopped.
  absl::Status WatchGames(const v1::WatchGamesRequest& request, const FeedCallback& on_update,
                          const std::stop_token& stop = {}) const;

  // OK if one of the servers is serving. Each is asked at most once.
  absl::Status Health() const;

 private:
  std::shared_ptr<client_internal::ServerPool> servers_;
};

}  // namespace tictactoe
