#include "client/match/stored_games.h"

#include <algorithm>

#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::match {
namespace {

constexpr int kPageSize = 1000;

}  // namespace

absl::Status ForEachPage(const Client& client, v1::ListGamesRequest request,
                         absl::FunctionRef<absl::Status(const v1::ListGamesResponse&)> use) {
  request.set_page_size(kPageSize);
  do {
    ASSIGN_OR_RETURN(const v1::ListGamesResponse page, client.ListGames(request));
    RETURN_IF_ERROR(use(page));
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::Game>> ListAll(const Client& client, v1::ListGamesRequest request) {
  std::vector<v1::Game> games;
  RETURN_IF_ERROR(ForEachPage(client, std::move(request), [&](const v1::ListGamesResponse& page) {
    games.insert(games.end(), page.games().begin(), page.games().end());
    return absl::OkStatus();
  }));
  std::ranges::reverse(games);
  return games;
}

absl::StatusOr<std::vector<v1::Game>> ListLabelled(const Client& client, const std::string& key,
                                                   const std::string& value) {
  v1::ListGamesRequest request;
  (*request.mutable_labels())[key] = value;
  return ListAll(client, request);
}

absl::Status EndGame(const Client& client, const std::string& game_id, v1::EndReason reason,
                     int loser, absl::string_view note) {
  v1::EndGameRequest request;
  request.set_game_id(game_id);
  request.set_reason(reason);
  request.set_player(loser);
  request.set_note(std::string(formats::CutUtf8(note, kMaxNoteBytes)));
  return client.EndGame(request).status();
}

absl::Status DeleteGame(const Client& client, const std::string& game_id) {
  v1::DeleteGameRequest request;
  request.set_game_id(game_id);
  const absl::Status status = client.DeleteGame(request).status();
  return ReasonOf(status) == reasons::kGameNotFound ? absl::OkStatus() : status;
}

}  // namespace tictactoe::match
