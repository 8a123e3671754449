#include <optional>

#include "client/lib/server_pool.h"
#include "tictactoe/client.h"

namespace tictactoe {

using client_internal::BackOff;
using client_internal::GameMethod;
using client_internal::IsTransient;
using client_internal::Resend;
using client_internal::Server;
using client_internal::Stream;

absl::Status Client::WatchGame(const v1::WatchGameRequest& request, const WatchCallback& on_update,
                               const std::stop_token& stop) const {
  v1::WatchGameRequest cursor = request;
  v1::WatchGameResponse update;
  std::optional<Stream> stream;
  // The server answers at once, so the first message has a deadline. Later ones take as long as
  // the players do, and keepalive pings notice a server that has gone.
  const auto open = [&](const Server& server, absl::Time deadline) {
    stream.emplace(server, GameMethod("WatchGame"), deadline, stop);
    const absl::Status status = stream->WriteLast(cursor, deadline);
    return status.ok() ? stream->Read(update, deadline) : status;
  };
  const ClientOptions& options = servers_->options();
  for (bool resumed = false;; resumed = true) {
    absl::Status status = servers_->Retry(
        Resend::kAlways, resumed ? options.resume_timeout : options.timeout, open, stop);
    if (stop.stop_requested()) return absl::OkStatus();
    if (!status.ok()) return status;
    for (; status.ok(); status = stream->Read(update, absl::InfiniteFuture())) {
      if (update.status().end_reason() != v1::END_REASON_UNSPECIFIED) {
        stream->Close();
        on_update(update);
        return absl::OkStatus();
      }
      if (!update.moves().empty()) {
        cursor.set_after_move(update.moves().rbegin()->move_number());
      } else if (resumed) {
        continue;  // A new stream's greeting is no news.
      }
      if (!on_update(update)) return absl::OkStatus();
    }
    if (stop.stop_requested()) return absl::OkStatus();
    if (!IsTransient(status)) return status;
    BackOff(/*failed_rounds=*/1, absl::InfiniteFuture());
  }
}

}  // namespace tictactoe
