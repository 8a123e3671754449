#include "client/match/schedule.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/text.h"

namespace tictactoe::match {
namespace {

constexpr int kMaxCellsForTwoBots = 10'000;

void SeatBots(const Pairing& pairing, v1::CreateGameRequest& request) {
  const int64_t cells = int64_t{request.rules().rows()} * request.rules().cols();
  for (const int player : {1, 2}) {
    const Entrant& entrant = *pairing.sides[player - 1];
    // On a larger board, the runner asks for the second bot's moves.
    const bool may_seat = request.bots().empty() || cells <= kMaxCellsForTwoBots;
    if (entrant.kind != Entrant::Kind::kBot || !may_seat) continue;
    v1::Bot& bot = *request.add_bots();
    bot.set_player(player);
    bot.set_level(entrant.level);
    bot.set_seed(static_cast<int64_t>(Digest(absl::StrCat(player, request.game_id()))));
  }
}

}  // namespace

std::vector<Pairing> Schedule(const MatchSettings& settings) {
  const std::vector<Entrant>& entrants = settings.entrants;
  const std::string& gauntlet = settings.gauntlet;
  std::vector<std::array<const Entrant*, 2>> pairs;
  for (auto first = entrants.begin(); first != entrants.end(); ++first) {
    for (auto second = first + 1; second != entrants.end(); ++second) {
      if (gauntlet.empty() || first->name == gauntlet || second->name == gauntlet)
        pairs.push_back({&*first, &*second});
    }
  }
  std::vector<Pairing> schedule;
  for (int game = 0; game < settings.games_for_pair; ++game) {
    for (auto& sides : pairs) {
      schedule.push_back({sides, game / 2 + 1});
      std::ranges::reverse(sides);
    }
  }
  return schedule;
}

v1::CreateGameRequest RequestFor(const MatchSettings& settings, const SettingsLabel& label,
                                 const Pairing& pairing) {
  const auto& [x, o] = pairing.sides;
  const std::string& name = settings.name;
  v1::CreateGameRequest request;
  const uint64_t digest =
      Digest(absl::StrCat(name.size(), " ", name, x->name.size(), " ", x->name, o->name));
  request.set_game_id(absl::StrFormat("m%016x-%d-%d", digest, pairing.round, pairing.attempt));
  request.add_players(x->name);
  request.add_players(o->name);

  auto& labels = *request.mutable_labels();
  labels.insert(settings.labels.begin(), settings.labels.end());
  labels[kMatchLabel] = name;
  labels[kSettingsLabel] = label.value();

  v1::Rules& rules = *request.mutable_rules() = settings.rules;
  rules.set_illegal_move_loses(true);
  if (x->kind != Entrant::Kind::kRemote && o->kind != Entrant::Kind::kRemote) rules.clear_clock();
  if (!settings.openings.empty()) {
    const Opening& opening = settings.openings[(pairing.round - 1) % settings.openings.size()];
    rules.mutable_opening()->Assign(opening.begin(), opening.end());
  }
  SeatBots(pairing, request);
  return request;
}

absl::StatusOr<size_t> FindPairing(const MatchSettings& settings, const SettingsLabel& label,
                                   const v1::Game& game, std::vector<Pairing>& schedule) {
  const auto refusal = [&](const auto&... parts) {
    return absl::InvalidArgumentError(
        absl::StrCat("the match ", formats::Quote(settings.name), " ", parts...));
  };
  int round = 0, attempt = 0;
  const std::string& id = game.game_id();
  const std::vector<absl::string_view> in_id = absl::StrSplit(id, '-');
  if (in_id.size() != 3 || !absl::SimpleAtoi(in_id[1], &round) ||
      !absl::SimpleAtoi(in_id[2], &attempt) || attempt == INT32_MAX || game.players_size() != 2) {
    return refusal("has the game ", id, ", which this command didn't make");
  }
  if (const std::string difference = label.DescribeDifference(game); !difference.empty())
    return refusal("began with ", difference, ". For a new match, give another name");
  for (Pairing& pairing : std::ranges::equal_range(schedule, round, {}, &Pairing::round)) {
    if (pairing.sides[0]->name != game.players(0) || pairing.sides[1]->name != game.players(1))
      continue;
    pairing.attempt = std::max(pairing.attempt, attempt + 1);
    return &pairing - schedule.data();
  }
  if (!settings.gauntlet.empty() && std::ranges::count(game.players(), settings.gauntlet) == 0)
    return refusal("began with games that this gauntlet doesn't have");
  return refusal("began with more than ", settings.games_for_pair, " games for each pair");
}

}  // namespace tictactoe::match
