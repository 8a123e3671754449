#include <algorithm>
#include <utility>

#include "client/lib/server_pool.h"
#include "client/lib/status_macros.h"
#include "tictactoe/client.h"

namespace tictactoe {

using client_internal::GameMethod;
using client_internal::Resend;
using client_internal::Server;
using client_internal::ServerPool;
using client_internal::Stream;

PlayStream::PlayStream(std::shared_ptr<ServerPool> servers) : servers_(std::move(servers)) {}
PlayStream::PlayStream(PlayStream&&) noexcept = default;
PlayStream& PlayStream::operator=(PlayStream&&) noexcept = default;

PlayStream::~PlayStream() {
  if (stream_) stream_->Close();
}

absl::StatusOr<v1::PlayResponse> PlayStream::Send(const v1::PlayRequest& request) {
  v1::PlayResponse response;
  const auto exchange = [&](const Server& server, absl::Time deadline) {
    if (!stream_ || !stream_->IsTo(server)) {
      stream_ = std::make_unique<Stream>(server, GameMethod("Play"), deadline);
    }
    absl::Status status = stream_->Write(request, deadline);
    if (status.ok()) status = stream_->Read(response, deadline);
    if (!status.ok()) stream_.reset();
    return status;
  };
  // Even OVERLOADED may come after part of a batch has been played.
  const bool numbered = std::all_of(request.moves().begin(), request.moves().end(),
                                    [](const auto& move) { return move.move_number() != 0; });
  RETURN_IF_ERROR(servers_->Retry(numbered ? Resend::kAlways : Resend::kNever,
                                  servers_->options().timeout, exchange));
  if (response.results_size() != request.moves_size()) {
    return absl::InternalError("the server didn't answer every move of the batch");
  }
  return response;
}

}  // namespace tictactoe
