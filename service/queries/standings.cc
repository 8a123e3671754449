#include "service/queries/standings.h"

#include "service/queries/reading.h"

namespace tictactoe::service {

absl::StatusOr<std::optional<std::vector<Standing>>> StandingsCount::AddSlice(
    SessionTable& sessions) {
  const ListQuery query{{}, query_.labels, below_, kGamesInSlice, query_.player};
  ASSIGN_OR_RETURN(const Listing listing, Await<Listing>(sessions.store, &Store::List, query));
  ASSIGN_OR_RETURN(auto scores, ReadUndamaged<Score>(sessions, &Store::ReadScores, listing.keys));
  for (const Score& score : scores) {
    if (sessions.damaged.Contains(score.game_id)) {
      const absl::Status loaded = AskSession(sessions, score.game_id).Wait().status();
      if (absl::IsNotFound(loaded) || IsDamage(loaded)) continue;
      RETURN_IF_ERROR(loaded);
    }
    Add(score);
  }
  if (listing.next_below) {
    below_ = *listing.next_below;
    return std::nullopt;
  }
  std::vector<Standing> rows;
  for (auto& [player, row] : rows_) rows.push_back(std::move(row));
  std::vector<Standing> best(std::min<size_t>(query_.limit, rows.size()));
  const auto rank = [](const Standing& row) {
    return std::pair(-2 * int64_t{row.wins} - row.draws, absl::string_view(row.player));
  };
  std::ranges::partial_sort_copy(rows, best, {}, rank, rank);
  return best;
}

void StandingsCount::Add(const Score& score) {
  for (const Player side : {Player::kOne, Player::kTwo}) {
    const std::string& player = score.players[IndexOf(side)];
    if (!query_.player.empty() && player != query_.player) continue;
    Standing& row = rows_.try_emplace(player, Standing{player}).first->second;
    row.wins += score.winner == side;
    row.draws += score.winner == Player::kNobody;
    row.losses += score.winner == Opponent(side);
  }
}

}  // namespace tictactoe::service
