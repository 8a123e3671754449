#include "client/match/illegal_tries.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/lib/status_macros.h"
#include "client/match/stored_games.h"

namespace tictactoe::match {
namespace {

std::string IdOfCount(const std::string& game_id, IllegalTries tries) {
  return absl::StrCat(game_id, "_", tries[0], "_", tries[1]);
}

}  // namespace

absl::Status StoreIllegalTries(const Client& client, const std::string& match,
                               const std::string& game_id, IllegalTries earlier,
                               IllegalTries tries) {
  v1::CreateGameRequest request;
  request.set_game_id(IdOfCount(game_id, tries));
  (*request.mutable_labels())[kTriesLabel] = match;
  RETURN_IF_ERROR(client.CreateGame(request).status());
  RETURN_IF_ERROR(EndGame(
      client, request.game_id(), v1::END_REASON_ABORTED, 0,
      absl::StrCat("only a count of illegal tries, ", tries[0], " by X and ", tries[1], " by O")));
  if (earlier == IllegalTries{}) return absl::OkStatus();
  return DeleteGame(client, IdOfCount(game_id, earlier));
}

absl::StatusOr<std::map<std::string, IllegalTries>> LoadIllegalTries(
    const Client& client, const std::string& match, const std::set<std::string>& game_ids) {
  ASSIGN_OR_RETURN(const std::vector<v1::Game> counts, ListLabelled(client, kTriesLabel, match));
  std::map<std::string, IllegalTries> by_game;
  for (const v1::Game& count : counts) {
    const std::vector<std::string> parts = absl::StrSplit(count.game_id(), '_');
    IllegalTries tries{};
    if (parts.size() != 3 || !absl::SimpleAtoi(parts[1], &tries[0]) ||
        !absl::SimpleAtoi(parts[2], &tries[1]))
      continue;
    if (game_ids.contains(parts[0])) {
      // A kill may have left the earlier count beside the later.
      by_game[parts[0]] = std::max(by_game[parts[0]], tries);
    } else {
      RETURN_IF_ERROR(DeleteGame(client, count.game_id()));
    }
  }
  return by_game;
}

}  // namespace tictactoe::match
