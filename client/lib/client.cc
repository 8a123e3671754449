#include "tictactoe/client.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/strings/cord.h"
#include "client/lib/server_pool.h"
#include "client/lib/status_macros.h"

namespace tictactoe {
namespace {

using client_internal::GameMethod;
using client_internal::IsTransient;
using client_internal::Message;
using client_internal::Resend;
using client_internal::Server;
using client_internal::ServerPool;

constexpr absl::string_view kReasonPayload = "tictactoe/reason";

template <typename Response>
absl::StatusOr<Response> Call(ServerPool& servers, absl::string_view name, const Message& request,
                              Resend resend = Resend::kAlways) {
  const std::string method = GameMethod(name);
  Response response;
  const auto attempt = [&](const Server& server, absl::Time deadline) {
    return server.Call(method, request, response, deadline);
  };
  RETURN_IF_ERROR(servers.Retry(resend, servers.options().timeout, attempt));
  return response;
}

Resend ResendFor(int move_number) {
  return move_number != 0 ? Resend::kAlways : Resend::kIfOverloaded;
}

std::string RandomGameId() {
  constexpr absl::string_view kAlphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  thread_local std::random_device random;
  std::uniform_int_distribution<size_t> pick(0, kAlphabet.size() - 1);
  std::string id(12, ' ');
  for (char& character : id) character = kAlphabet[pick(random)];
  return id;
}

}  // namespace

std::string ReasonOf(const absl::Status& status) {
  return std::string(status.GetPayload(kReasonPayload).value_or(absl::Cord()));
}

bool IsIllegalMove(const absl::Status& status) {
  const std::string reason = ReasonOf(status);
  return reason == reasons::kCellOffBoard || reason == reasons::kCellOccupied ||
         reason == reasons::kColumnFull || reason == reasons::kCellUnsupported ||
         reason == reasons::kForbiddenMove;
}

absl::Status ErrorWithReason(absl::StatusCode code, absl::string_view reason,
                             absl::string_view message) {
  absl::Status error(code, message);
  if (!reason.empty()) error.SetPayload(kReasonPayload, absl::Cord(reason));
  return error;
}

Client::Client(ClientOptions options)
    : servers_(std::make_shared<ServerPool>(std::move(options))) {}

absl::Status Client::CheckOptions() const { return servers_->options_status(); }

absl::StatusOr<v1::CreateGameResponse> Client::CreateGame(
    const v1::CreateGameRequest& request) const {
  v1::CreateGameRequest with_id = request;
  if (with_id.game_id().empty()) with_id.set_game_id(RandomGameId());
  return Call<v1::CreateGameResponse>(*servers_, "CreateGame", with_id);
}

absl::StatusOr<v1::MoveResponse> Client::Move(const v1::MoveRequest& request) const {
  return Call<v1::MoveResponse>(*servers_, "Move", request, ResendFor(request.move_number()));
}

absl::StatusOr<v1::GetGameResponse> Client::GetGame(const v1::GetGameRequest& request) const {
  return Call<v1::GetGameResponse>(*servers_, "GetGame", request);
}

absl::StatusOr<v1::ListMovesResponse> Client::ListMoves(const v1::ListMovesRequest& request) const {
  return Call<v1::ListMovesResponse>(*servers_, "ListMoves", request);
}

absl::StatusOr<v1::ResignResponse> Client::Resign(const v1::ResignRequest& request) const {
  return Call<v1::ResignResponse>(*servers_, "Resign", request);
}

absl::StatusOr<v1::SuggestMoveResponse> Client::SuggestMove(
    const v1::SuggestMoveRequest& request) const {
  return Call<v1::SuggestMoveResponse>(*servers_, "SuggestMove", request, Resend::kAlwaysButSlow);
}

absl::StatusOr<v1::ReviewGameResponse> Client::ReviewGame(
    const v1::ReviewGameRequest& request) const {
  return Call<v1::ReviewGameResponse>(*servers_, "ReviewGame", request, Resend::kAlwaysButSlow);
}

absl::StatusOr<v1::ListGamesResponse> Client::ListGames(const v1::ListGamesRequest& request) const {
  return Call<v1::ListGamesResponse>(*servers_, "ListGames", request);
}

absl::StatusOr<v1::DeleteGameResponse> Client::DeleteGame(
    const v1::DeleteGameRequest& request) const {
  v1::DeleteGameResponse response;
  bool maybe_deleted = false;
  const auto attempt = [&](const Server& server, absl::Time deadline) {
    absl::Status status = server.Call(GameMethod("DeleteGame"), request, response, deadline);
    if (maybe_deleted && ReasonOf(status) == reasons::kGameNotFound) return absl::OkStatus();
    maybe_deleted |= IsTransient(status) && ReasonOf(status) != reasons::kOverloaded;
    return status;
  };
  RETURN_IF_ERROR(servers_->Retry(Resend::kAlways, servers_->options().timeout, attempt));
  return response;
}

absl::StatusOr<v1::EndGameResponse> Client::EndGame(const v1::EndGameRequest& request) const {
  return Call<v1::EndGameResponse>(*servers_, "EndGame", request);
}

absl::StatusOr<v1::TakeBackResponse> Client::TakeBack(const v1::TakeBackRequest& request) const {
  return Call<v1::TakeBackResponse>(*servers_, "TakeBack", request,
                                    ResendFor(request.move_number()));
}

absl::StatusOr<v1::GetStandingsResponse> Client::GetStandings(
    const v1::GetStandingsRequest& request) const {
  return Call<v1::GetStandingsResponse>(*servers_, "GetStandings", request, Resend::kAlwaysButSlow);
}

absl::StatusOr<v1::OfferResponse> Client::Offer(const v1::OfferRequest& request) const {
  return Call<v1::OfferResponse>(*servers_, "Offer", request);
}

absl::StatusOr<v1::AnswerOfferResponse> Client::AnswerOffer(
    const v1::AnswerOfferRequest& request) const {
  return Call<v1::AnswerOfferResponse>(*servers_, "AnswerOffer", request);
}

absl::StatusOr<v1::AwaitTurnResponse> Client::AwaitTurn(const v1::AwaitTurnRequest& request,
                                                        const std::stop_token& stop) const {
  constexpr absl::Duration kLongestWait = absl::Seconds(20);  // As the API promises.
  const ClientOptions& options = servers_->options();
  v1::AwaitTurnResponse response;
  const auto attempt = [&](const Server& server, absl::Time /*usual_deadline*/) {
    const absl::Time deadline = absl::Now() + kLongestWait + options.attempt_timeout;
    return server.Call(GameMethod("AwaitTurn"), request, response, deadline, stop);
  };
  // A caller who wants no resuming still needs time to connect.
  const absl::Duration timeout = std::max(options.resume_timeout, options.attempt_timeout);
  RETURN_IF_ERROR(servers_->Retry(Resend::kLongPoll, timeout, attempt, stop));
  return response;
}

PlayStream Client::Play() const { return PlayStream(servers_); }

absl::Status Client::Health() const {
  return servers_->Retry(
      Resend::kOncePerServer, servers_->options().timeout,
      [](const Server& server, absl::Time deadline) { return server.CheckHealth(deadline); });
}

}  // namespace tictactoe
