#include "service/sessions/standings.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "service/sessions/damage.h"

namespace tictactoe::service {
namespace {

constexpr int kGamesInSlice = 4000;

bool RanksAbove(const Standing& one, const Standing& other) {
  const auto half_points = [](const Standing& row) { return 2 * int64_t{row.wins} + row.draws; };
  return half_points(one) != half_points(other) ? half_points(one) > half_points(other)
                                                : one.player < other.player;
}

}  // namespace

struct Scorekeeper::Tally {
  void Add(const Score& score) {
    for (const Player side : {Player::kOne, Player::kTwo}) {
      const std::string& player = score.players[IndexOf(side)];
      if (!query.player.empty() && player != query.player) continue;
      const auto [place, is_new] = places.try_emplace(player, rows.size());
      Standing& row = is_new ? rows.emplace_back(Standing{player}) : rows[place->second];
      ++(score.winner == side              ? row.wins
         : score.winner == Player::kNobody ? row.draws
                                           : row.losses);
    }
  }

  void Finish(const absl::Status& status) {
    query.may_go_on = nullptr;
    if (!status.ok()) return done(status);
    std::vector<Standing> best(std::min<size_t>(query.limit, rows.size()));
    std::ranges::partial_sort_copy(rows, best, RanksAbove);
    done(std::move(best));
  }

  StandingsQuery query;
  Callback<std::vector<Standing>> done;
  std::optional<GameKey> next_below = INT64_MAX;  // Nothing once every game has been found.
  std::vector<Standing> rows;
  absl::flat_hash_map<std::string, size_t> places;  // In `rows`.
};

void Scorekeeper::Count(StandingsQuery query, Callback<std::vector<Standing>> done) {
  auto tally = std::make_unique<Tally>(Tally{std::move(query), std::move(done)});
  steps_.Add([this, tally = std::move(tally)]() mutable { FindNextSlice(std::move(tally)); });
}

template <typename Result>
Callback<Result> Scorekeeper::OnOwnThread(std::unique_ptr<Tally> tally,
                                          void (Scorekeeper::*next)(std::unique_ptr<Tally>,
                                                                    Result)) {
  return [this, tally = std::move(tally), next](absl::StatusOr<Result> result) mutable {
    if (!result.ok()) return tally->Finish(result.status());
    steps_.Add([this, tally = std::move(tally), next, result = *std::move(result)]() mutable {
      (this->*next)(std::move(tally), std::move(result));
    });
  };
}

void Scorekeeper::FindNextSlice(std::unique_ptr<Tally> tally) {
  if (!tally->next_below) return tally->Finish(absl::OkStatus());
  const absl::Status allowed = tally->query.may_go_on(std::ssize(tally->rows) + 2 * kGamesInSlice);
  if (!allowed.ok()) return tally->Finish(allowed);
  const ListQuery slice{
      {}, tally->query.labels, *tally->next_below, kGamesInSlice, tally->query.player};
  store_.List(slice, OnOwnThread(std::move(tally), &Scorekeeper::ReadSlice));
}

void Scorekeeper::ReadSlice(std::unique_ptr<Tally> tally, Listing listing) {
  tally->next_below = listing.next_below;
  store_.ReadScores(std::move(listing.keys), OnOwnThread(std::move(tally), &Scorekeeper::AddSlice));
}

void Scorekeeper::AddSlice(std::unique_ptr<Tally> tally, Rows<Score> scores) {
  for (const auto& [game, damage] : scores.damaged) ReportDamage(game, damage).IgnoreError();
  for (const Score& score : scores.sound) tally->Add(score);
  FindNextSlice(std::move(tally));
}

}  // namespace tictactoe::service
