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

Scorekeeper::Scorekeeper(Store& store)
    : store_(store), first_slices_{.max_running = 4}, later_slices_{.max_running = 1} {}
Scorekeeper::~Scorekeeper() = default;

void Scorekeeper::Count(StandingsQuery query, Callback<std::vector<Standing>> done) {
  auto tally = std::make_unique<Tally>(Tally{std::move(query), std::move(done)});
  steps_.Add(
      [this, tally = std::move(tally)]() mutable { AwaitTurn(std::move(tally), first_slices_); });
}

void Scorekeeper::AwaitTurn(std::unique_ptr<Tally> tally, Lane& lane) {
  lane.waiting.push_back(std::move(tally));
  StartTurns(lane);
}

void Scorekeeper::StartTurns(Lane& lane) {
  for (; !lane.waiting.empty() && lane.running < lane.max_running; lane.waiting.pop_front()) {
    Tally& tally = *lane.waiting.front();
    const absl::Status allowed = tally.query.may_go_on(std::ssize(tally.rows) + 2 * kGamesInSlice);
    if (!allowed.ok()) {
      tally.Finish(allowed);
      continue;
    }
    ++lane.running;
    Callback<Rows<Score>> end_turn = [this, &lane, owned = std::move(lane.waiting.front())](
                                         absl::StatusOr<Rows<Score>> scores) mutable {
      steps_.Add([this, &lane, owned = std::move(owned), scores = std::move(scores)]() mutable {
        EndTurn(std::move(owned), lane, scores);
      });
    };
    const auto read_scores = [&store = store_, &tally](Listing listing, auto answer) {
      tally.next_below = listing.next_below;
      store.ReadScores(std::move(listing.keys), std::move(answer));
    };
    store_.List({{}, tally.query.labels, *tally.next_below, kGamesInSlice, tally.query.player},
                Then(std::move(end_turn), read_scores));
  }
}

void Scorekeeper::EndTurn(std::unique_ptr<Tally> tally, Lane& lane,
                          const absl::StatusOr<Rows<Score>>& scores) {
  if (scores.ok()) {
    for (const auto& [game, damage] : scores->damaged) ReportDamage(game, damage).IgnoreError();
    for (const Score& score : scores->sound) tally->Add(score);
  }
  scores.ok() && tally->next_below ? AwaitTurn(std::move(tally), later_slices_)
                                   : tally->Finish(scores.status());
  --lane.running;
  StartTurns(lane);
}

}  // namespace tictactoe::service
