#include <optional>
#include <string>
#include <utility>

#include "client/lib/server_pool.h"
#include "client/lib/status_macros.h"
#include "tictactoe/client.h"

namespace tictactoe {
namespace {

using client_internal::BackOff;
using client_internal::GameMethod;
using client_internal::IsTransient;
using client_internal::Message;
using client_internal::Resend;
using client_internal::Server;
using client_internal::ServerPool;
using client_internal::Stream;

// Reads a stream's messages into `update` and calls `handle` for each, until that returns false.
// After a break it sends `request` again, which `handle` must keep up to date. `is_greeting` is
// true for the first message of each stream, which the server sends whether or not there is news.
absl::Status Follow(ServerPool& servers, absl::string_view method, const Message& request,
                    Message& update, const std::stop_token& stop,
                    absl::FunctionRef<bool(Stream&, bool is_greeting)> handle) {
  std::optional<Stream> stream;
  // The server answers at once, so the first message has a deadline. Later ones take as long as
  // the players do, and keepalive pings notice a server that has gone.
  const auto open = [&](const Server& server, absl::Time deadline) {
    stream.emplace(server, GameMethod(method), deadline, stop);
    const absl::Status status = stream->WriteLast(request, deadline);
    return status.ok() ? stream->Read(update, deadline) : status;
  };
  const ClientOptions& options = servers.options();
  for (bool resumed = false;; resumed = true) {
    absl::Status status = resumed
                              ? servers.Retry(Resend::kResume, options.resume_timeout, open, stop)
                              : servers.Retry(Resend::kAlways, options.timeout, open, stop);
    if (stop.stop_requested()) return absl::OkStatus();
    RETURN_IF_ERROR(status);
    for (bool is_greeting = true; status.ok(); is_greeting = false) {
      if (!handle(*stream, is_greeting)) return absl::OkStatus();
      status = stream->Read(update, absl::InfiniteFuture());
    }
    if (stop.stop_requested()) return absl::OkStatus();
    if (!IsTransient(status)) return status;
    BackOff(/*failed_rounds=*/1, absl::InfiniteFuture());
  }
}

}  // namespace

absl::Status Client::WatchGame(const v1::WatchGameRequest& request, const WatchCallback& on_update,
                               const std::stop_token& stop) const {
  v1::WatchGameRequest rest = request;
  v1::WatchGameResponse update;
  std::string last_status;
  return Follow(*servers_, "WatchGame", rest, update, stop, [&](Stream& stream, bool is_greeting) {
    if (update.status().end_reason() != v1::END_REASON_UNSPECIFIED) {
      stream.Close();
      on_update(update);
      return false;
    }
    const std::string status = update.status().SerializeAsString();
    const bool same_status = std::exchange(last_status, status) == status;
    if (update.moves().empty()) return (is_greeting && same_status) || on_update(update);
    rest.set_after_move(update.moves().rbegin()->move_number());
    return on_update(update);
  });
}

absl::Status Client::WatchGames(const v1::WatchGamesRequest& request, const FeedCallback& on_update,
                                const std::stop_token& stop) const {
  v1::WatchGamesRequest rest = request;
  v1::WatchGamesResponse update;
  return Follow(*servers_, "WatchGames", rest, update, stop, [&](Stream&, bool) {
    rest.set_cursor(update.cursor());
    return on_update(update);
  });
}

}  // namespace tictactoe
