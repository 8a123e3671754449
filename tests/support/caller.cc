#include "tests/support/caller.h"

#include <google/protobuf/text_format.h>
#include <google/protobuf/wrappers.pb.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/sync_stream.h>

#include <stdexcept>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace tictactoe::test {
namespace {

class GrpcStream final : public Stream {
 public:
  GrpcStream(std::shared_ptr<grpc::Channel> channel, std::string path,
             const std::map<std::string, std::string>& headers)
      : channel_(std::move(channel)), path_(std::move(path)) {
    context_.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(2));
    for (const auto& [name, value] : headers) context_.AddMetadata(name, value);
    // On the wire, every kind of call is a stream each way.
    stream_.reset(
        grpc::internal::ClientReaderWriterFactory<grpc::ByteBuffer, grpc::ByteBuffer>::Create(
            channel_.get(), {path_.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING}, &context_));
  }
  ~GrpcStream() override { context_.TryCancel(); }

  bool Write(const google::protobuf::Message& request) override {
    return WriteBytes(request.SerializeAsString());
  }
  bool WriteBytes(const std::string& request) override {
    const grpc::Slice slice(request);
    return stream_->Write(grpc::ByteBuffer(&slice, 1));
  }
  void EndWrites() override { stream_->WritesDone(); }
  void AwaitAnswer() override { stream_->WaitForInitialMetadata(); }

  bool Read(google::protobuf::Message& response) override {
    grpc::ByteBuffer bytes;
    return stream_->Read(&bytes) &&
           grpc::SerializationTraits<google::protobuf::Message>::Deserialize(&bytes, &response)
               .ok();
  }

  absl::Status Finish() override {
    for (grpc::ByteBuffer unread; stream_->Read(&unread);) {
    }
    const grpc::Status end = stream_->Finish();
    absl::Status status(static_cast<absl::StatusCode>(end.error_code()), end.error_message());
    status.SetPayload("details", absl::Cord(end.error_details()));
    return status;
  }

 private:
  const std::shared_ptr<grpc::Channel> channel_;
  const std::string path_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>> stream_;
};

template <typename Message>
Message About(const std::string& game_id) {
  Message message;
  message.set_game_id(game_id);
  return message;
}

template <typename Response>
absl::StatusOr<v1::GameStatus> StatusIn(const absl::StatusOr<Response>& response) {
  if (!response.ok()) return response.status();
  return response->status();
}

}  // namespace

void ParseText(const std::string& text, google::protobuf::Message& message) {
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) {
    throw std::invalid_argument(text);
  }
}

std::string Text(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  if (!printer.PrintToString(message, &text)) throw std::invalid_argument("can't print");
  return text.substr(0, text.size() - 1);
}

v1::MoveRequest MoveOf(const std::string& game_id, int row, int col, int player, int number) {
  auto move = About<v1::MoveRequest>(game_id);
  move.set_row(row);
  move.set_col(col);
  move.set_player(player);
  move.set_move_number(number);
  return move;
}

v1::MoveRequest DrawnGameMove(const std::string& game_id, int cols, int number) {
  const int index = number - 1;
  const int row = index / cols;
  // Each row reads XOXO..., and every other pair of rows OXOX...
  return MoveOf(game_id, row, (index % cols) ^ (row / 2 % 2), 1 + index % 2, number);
}

struct Caller::Connection {
  std::shared_ptr<grpc::Channel> channel;
  std::map<std::string, std::string> headers;
};

Caller::Caller(const std::string& address, const std::string& secret, const CallerExtras& extras) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);  // So that a stream that isn't read soon stalls.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 100);
  const auto credentials = extras.trusted_pem.empty() ? grpc::InsecureChannelCredentials()
                                                      : grpc::SslCredentials({extras.trusted_pem});
  connection_ = std::make_shared<Connection>(
      Connection{grpc::CreateCustomChannel(address, credentials, arguments), extras.headers});
  if (!secret.empty()) connection_->headers["authorization"] = "Bearer " + secret;
}

std::unique_ptr<Stream> Caller::Open(const std::string& method) const {
  return std::make_unique<GrpcStream>(
      connection_->channel, method[0] == '/' ? method : "/tictactoe.v1.GameService/" + method,
      connection_->headers);
}

std::unique_ptr<Stream> Caller::Open(const std::string& method,
                                     const google::protobuf::Message& only_request) const {
  std::unique_ptr<Stream> stream = Open(method);
  if (stream->Write(only_request)) stream->EndWrites();
  return stream;
}

absl::StatusOr<v1::Game> Caller::Create(const std::string& request) const {
  auto response = Call<v1::CreateGameResponse>("CreateGame", Proto<v1::CreateGameRequest>(request));
  if (!response.ok()) return response.status();
  return response->game();
}

absl::StatusOr<v1::GameStatus> Caller::Move(const v1::MoveRequest& move) const {
  return StatusIn(Call<v1::MoveResponse>("Move", move));
}

absl::StatusOr<v1::PlayResponse> Caller::Play(const std::vector<v1::MoveRequest>& moves) const {
  v1::PlayRequest request;
  request.mutable_moves()->Add(moves.begin(), moves.end());
  return Call<v1::PlayResponse>("Play", request);
}

absl::StatusOr<v1::GameStatus> Caller::Resign(const std::string& game_id, int player) const {
  auto request = About<v1::ResignRequest>(game_id);
  request.set_player(player);
  return StatusIn(Call<v1::ResignResponse>("Resign", request));
}

absl::StatusOr<v1::GameStatus> Caller::End(const std::string& request) const {
  return StatusIn(Call<v1::EndGameResponse>("EndGame", Proto<v1::EndGameRequest>(request)));
}

absl::StatusOr<v1::GameStatus> Caller::TakeBack(const std::string& request) const {
  return StatusIn(Call<v1::TakeBackResponse>("TakeBack", Proto<v1::TakeBackRequest>(request)));
}

absl::StatusOr<v1::GameStatus> Caller::Offer(const std::string& request) const {
  return StatusIn(Call<v1::OfferResponse>("Offer", Proto<v1::OfferRequest>(request)));
}

absl::StatusOr<v1::GameStatus> Caller::Answer(const std::string& request) const {
  return StatusIn(
      Call<v1::AnswerOfferResponse>("AnswerOffer", Proto<v1::AnswerOfferRequest>(request)));
}

absl::StatusOr<v1::GetGameResponse> Caller::Get(const std::string& game_id) const {
  return Call<v1::GetGameResponse>("GetGame", About<v1::GetGameRequest>(game_id));
}

absl::StatusOr<std::vector<v1::PlayedMove>> Caller::AllMoves(const std::string& game_id) const {
  std::vector<v1::PlayedMove> moves;
  auto request = About<v1::ListMovesRequest>(game_id);
  request.set_page_size(1000);
  do {
    const auto page = Call<v1::ListMovesResponse>("ListMoves", request);
    if (!page.ok()) return page.status();
    moves.insert(moves.end(), page->moves().begin(), page->moves().end());
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  return moves;
}

std::unique_ptr<Stream> Caller::Watch(const std::string& game_id, int after_move) const {
  auto request = About<v1::WatchGameRequest>(game_id);
  request.set_after_move(after_move);
  return Open("WatchGame", request);
}

absl::StatusOr<std::string> Caller::Standings(const std::string& request) const {
  const auto response =
      Call<v1::GetStandingsResponse>("GetStandings", Proto<v1::GetStandingsRequest>(request));
  if (!response.ok()) return response.status();
  std::string text;
  for (const v1::Standing& row : response->standings()) {
    absl::StrAppend(&text, text.empty() ? "" : ", ", row.player(), " ", row.wins(), "-",
                    row.draws(), "-", row.losses());
  }
  return text;
}

bool Caller::Healthy() const {
  // These have the wire format of the health service's messages, in which 1 is SERVING.
  const auto response = Call<google::protobuf::Int32Value>("/grpc.health.v1.Health/Check",
                                                           google::protobuf::StringValue());
  return response.ok() && response->value() == 1;
}

}  // namespace tictactoe::test
