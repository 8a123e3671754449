#include "client/match/schedule.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"

namespace tictactoe::match {
namespace {

constexpr size_t kMaxLabelBytes = 256;
constexpr int kMaxCellsForTwoBots = 10'000;

// FNV-1a. Stored games depend on it, so it must never change.
std::string Digest(absl::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return absl::StrFormat("%016x", hash);
}

std::string DescribeClock(const v1::Clock& clock) {
  std::vector<std::string> parts;
  for (const auto& [time, meaning] : {std::pair(clock.per_move(), " a move"),
                                      {clock.total(), " a game"},
                                      {clock.increment(), " added"}}) {
    const absl::Duration length = absl::Seconds(time.seconds()) + absl::Nanoseconds(time.nanos());
    if (length > absl::ZeroDuration()) parts.push_back(absl::FormatDuration(length) + meaning);
  }
  return absl::StrJoin(parts, ", ");
}

// An engine's command is left out: it may move, or hold a secret.
std::string DescribeEntrants(const std::vector<Entrant>& entrants) {
  std::vector<std::string> each;
  for (const Entrant& entrant : entrants) {
    const std::string level =
        absl::AsciiStrToLower(absl::StripPrefix(v1::BotLevel_Name(entrant.level), "BOT_LEVEL_"));
    each.push_back(absl::StrCat(entrant.name, " (",
                                entrant.remote()          ? "remote"
                                : entrant.command.empty() ? level + " bot"
                                                          : "engine",
                                ")"));
  }

  const std::string all = absl::StrJoin(each, ", ");
  if (all.size() <= kMaxLabelBytes) return all;
  return absl::StrCat(each.size(), " with the digest ", Digest(all));
}

std::string DescribeOpenings(const Terms& terms) {
  std::vector<Opening> openings = terms.openings;
  if (!terms.rules.opening().empty())
    openings.emplace_back(terms.rules.opening().begin(), terms.rules.opening().end());
  std::string cells;
  for (const Opening& opening : openings) {
    for (const v1::Cell& cell : opening) absl::StrAppend(&cells, cell.row(), ",", cell.col(), " ");
    cells += "\n";
  }
  return openings.empty() ? "none"
                          : absl::StrCat(openings.size(), " with the digest ", Digest(cells));
}

// What every game of the match says of it. A later run must say the same, so these texts must not
// change.
std::map<std::string, std::string> TermsAsLabels(const Terms& terms) {
  const v1::Rules& rules = terms.rules;
  return {{"match-entrants", DescribeEntrants(terms.entrants)},
          {"match-rules",
           absl::StrCat(rules.rows(), "x", rules.cols(), rules.exact_length() ? ", exactly " : ", ",
                        rules.win_length(), " in a row", rules.gravity() ? ", gravity" : "",
                        rules.renju() ? ", renju" : "",
                        rules.turn_order() == v1::TURN_ORDER_PLAYER_TWO_FIRST ? ", O first" : "")},
          {"match-clock", DescribeClock(rules.clock())},
          {"match-openings", DescribeOpenings(terms)}};
}

std::string LabelOf(const v1::Game& game, const std::string& key) {
  return game.labels().contains(key) ? game.labels().at(key) : "";
}

}  // namespace

std::vector<Pairing> Schedule(const Terms& terms) {
  std::vector<Pairing> schedule;
  for (int game = 0; game < terms.games_for_pair; ++game) {
    for (auto first = terms.entrants.begin(); first != terms.entrants.end(); ++first) {
      for (auto second = first + 1; second != terms.entrants.end(); ++second) {
        schedule.push_back({{&*first, &*second}, game / 2 + 1});
        if (game % 2 == 1) std::ranges::reverse(schedule.back().sides);
      }
    }
  }
  return schedule;
}

v1::CreateGameRequest RequestFor(const Terms& terms, const Pairing& pairing) {
  const auto& [x, o] = pairing.sides;
  v1::CreateGameRequest request;
  const std::string digest = Digest(
      absl::StrCat(terms.name.size(), " ", terms.name, x->name.size(), " ", x->name, o->name));
  request.set_game_id(absl::StrCat("m", digest, "-", pairing.round, "-", pairing.attempt));
  request.add_players(x->name);
  request.add_players(o->name);

  std::map<std::string, std::string> labels = TermsAsLabels(terms);
  labels.insert({{kMatchLabel, terms.name}, {"match-run", terms.run}});
  labels.insert(terms.labels.begin(), terms.labels.end());
  request.mutable_labels()->insert(labels.begin(), labels.end());

  v1::Rules& rules = *request.mutable_rules() = terms.rules;
  rules.set_illegal_move_loses(true);
  if (!x->remote() && !o->remote()) rules.clear_clock();
  for (const int player : {1, 2}) {
    const Entrant& entrant = *pairing.sides[player - 1];
    // On a larger board, the runner asks for the second bot's moves.
    const bool may_seat =
        request.bots().empty() || int64_t{rules.rows()} * rules.cols() <= kMaxCellsForTwoBots;
    if (!entrant.bot() || !may_seat) continue;
    v1::Bot& bot = *request.add_bots();
    bot.set_player(player);
    bot.set_level(entrant.level);
  }
  if (!terms.openings.empty()) {
    const Opening& opening = terms.openings[(pairing.round - 1) % terms.openings.size()];
    rules.mutable_opening()->Assign(opening.begin(), opening.end());
  }
  return request;
}

absl::StatusOr<size_t> FindPairing(const Terms& terms, const v1::Game& game,
                                   std::vector<Pairing>& schedule) {
  const auto refusal = [&](const auto&... parts) {
    return absl::InvalidArgumentError(
        absl::StrCat("the match ", formats::Quote(terms.name), " ", parts...));
  };
  int round = 0, attempt = 0;
  const std::string& id = game.game_id();
  const std::vector<absl::string_view> in_id = absl::StrSplit(id, '-');
  if (in_id.size() != 3 || !absl::SimpleAtoi(in_id[1], &round) ||
      !absl::SimpleAtoi(in_id[2], &attempt) || attempt == INT32_MAX || game.players_size() != 2) {
    return refusal("has the game ", id, ", which this command didn't make");
  }
  for (const auto& [key, value] : TermsAsLabels(terms)) {
    if (LabelOf(game, key) != value)
      return refusal("began with other ", key.substr(key.find('-') + 1),
                     key.ends_with("clock") ? "s: " : ": ", LabelOf(game, key),
                     ". This command gives ", value);
  }
  const size_t in_round = terms.entrants.size() * (terms.entrants.size() - 1);
  const size_t start = std::min(static_cast<size_t>(round - 1) * in_round, schedule.size());
  const size_t end = std::min(start + in_round, schedule.size());
  for (size_t index = start; index < end; ++index) {
    Pairing& pairing = schedule[index];
    if (pairing.sides[0]->name != game.players(0) || pairing.sides[1]->name != game.players(1))
      continue;
    pairing.attempt = std::max(pairing.attempt, attempt + 1);
    return index;
  }
  return refusal("began with more than ", terms.games_for_pair, " games for each pair");
}

}  // namespace tictactoe::match
