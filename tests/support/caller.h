#pragma once

// A plain gRPC caller with no retries, so that tests see exactly what the server says.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::test {

// A message from protobuf's text format. Throws if the text is wrong.
void ParseText(const std::string& text, google::protobuf::Message& message);

template <typename Message>
Message Proto(const std::string& text) {
  Message message;
  ParseText(text, message);
  return message;
}

// Equal messages give equal text.
std::string Text(const google::protobuf::Message& message);

v1::MoveRequest MoveOf(const std::string& game_id, int row, int col, int player, int number = 0);

// The move of that number in a game that fills its board row by row, with no line of five or
// more, player 1 opening and the turns alternating. `cols` must be a multiple of 4.
v1::MoveRequest DrawnGameMove(const std::string& game_id, int cols, int number);

// An open call. Going out of scope cancels it.
class Stream {
 public:
  virtual ~Stream() = default;
  virtual bool Write(const google::protobuf::Message& request) = 0;
  virtual bool WriteBytes(const std::string& request) = 0;
  virtual void EndWrites() = 0;
  // Returns once the server has begun to reply or has ended the call, and takes no message. Only
  // before the first Read.
  virtual void AwaitAnswer() = 0;
  // False at the end of the stream.
  virtual bool Read(google::protobuf::Message& response) = 0;
  // Skips what is unread. The payload "details" holds the error's binary details.
  virtual absl::Status Finish() = 0;
};

struct CallerExtras {
  std::string trusted_pem;  // With this it speaks TLS.
  std::map<std::string, std::string> headers;
};

// Thread-safe, with a connection of its own.
class Caller {
 public:
  // With a secret, each call bears it.
  explicit Caller(const std::string& address, const std::string& secret = "",
                  const CallerExtras& extras = {});

  // `method` is one of GameService's, or a whole path.
  std::unique_ptr<Stream> Open(const std::string& method) const;
  std::unique_ptr<Stream> Open(const std::string& method,
                               const google::protobuf::Message& only_request) const;

  template <typename Response>
  absl::StatusOr<Response> Call(const std::string& method,
                                const google::protobuf::Message& request) const {
    Response response;
    const std::unique_ptr<Stream> call = Open(method, request);
    call->Read(response);
    if (absl::Status status = call->Finish(); !status.ok()) return status;
    return response;
  }

  // `request` is a CreateGameRequest as text.
  absl::StatusOr<v1::Game> Create(const std::string& request) const;
  absl::StatusOr<v1::GameStatus> Move(const v1::MoveRequest& move) const;
  absl::StatusOr<v1::PlayResponse> Play(const std::vector<v1::MoveRequest>& moves) const;
  absl::StatusOr<v1::GameStatus> Resign(const std::string& game_id, int player) const;
  // These four take their requests as text too.
  absl::StatusOr<v1::GameStatus> End(const std::string& request) const;
  absl::StatusOr<v1::GameStatus> TakeBack(const std::string& request) const;
  absl::StatusOr<v1::GameStatus> Offer(const std::string& request) const;
  absl::StatusOr<v1::GameStatus> Answer(const std::string& request) const;
  absl::StatusOr<v1::GetGameResponse> Get(const std::string& game_id) const;
  absl::StatusOr<std::vector<v1::PlayedMove>> AllMoves(const std::string& game_id) const;
  std::unique_ptr<Stream> Watch(const std::string& game_id, int after_move = 0) const;
  // `request` is a GetStandingsRequest as text. Gives "NAME WINS-DRAWS-LOSSES, ...".
  absl::StatusOr<std::string> Standings(const std::string& request) const;
  bool Healthy() const;

 private:
  struct Connection;
  std::shared_ptr<Connection> connection_;
};

}  // namespace tictactoe::test
