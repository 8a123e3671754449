#pragma once

// What queries and sweeps read with. Each function blocks until the store has answered.

#include "service/base/status_macros.h"
#include "service/sessions/session_table.h"

namespace tictactoe::service {

// Calls Store::ReadGames or Store::ReadScores. Damaged games are reported and left out.
template <typename Row>
absl::StatusOr<std::vector<Row>> ReadUndamaged(SessionTable& sessions, auto method,
                                               const std::vector<GameKey>& keys,
                                               Priority priority = Priority::kBackground) {
  if (keys.empty()) return std::vector<Row>();
  absl::StatusOr<Rows<Row>> rows = Await<Rows<Row>>(sessions.store, method, keys, priority);
  if (absl::IsDataLoss(rows.status()) && keys.size() > 1) {
    // A request that meets a corrupt page is halved, until the games on that page are alone.
    const auto middle = keys.begin() + std::ssize(keys) / 2;
    ASSIGN_OR_RETURN(auto all,
                     ReadUndamaged<Row>(sessions, method, {keys.begin(), middle}, priority));
    ASSIGN_OR_RETURN(auto rest,
                     ReadUndamaged<Row>(sessions, method, {middle, keys.end()}, priority));
    std::ranges::move(rest, std::back_inserter(all));
    return all;
  }
  if (absl::IsDataLoss(rows.status()))
    rows = Rows<Row>{.damaged = {{absl::StrCat("with key ", keys[0]), rows.status()}}};
  RETURN_IF_ERROR(rows.status());
  for (const auto& [id, damage] : rows->damaged) sessions.damaged.Report(id, damage).IgnoreError();
  return std::move(rows->intact);
}

// Asks the game's session, which loads the game if need be but doesn't keep it for that.
Pending<GameSummary> AskSession(SessionTable& sessions, const std::string& id);

// Gives a summary of each game, in order, but none of a game that has gone or is damaged. Where
// what was read doesn't settle it, the game's session is asked.
absl::StatusOr<std::vector<GameSummary>> Summarize(SessionTable& sessions,
                                                   absl::Span<const StoredGame> games);

}  // namespace tictactoe::service
