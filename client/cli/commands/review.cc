#include "client/cli/output/review.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/output/progress_bar.h"
#include "client/lib/message_json.h"
#include "client/lib/status_macros.h"
#include "client/match/stored_games.h"

namespace tictactoe::cli {
namespace {

// One player's moves, over all the games.
struct MistakeCounts {
  void Add(const v1::ReviewedMove& move) {
    ++moves;
    if (!move.has_better()) return;
    ++mistakes;
    if (move.before() == v1::OUTCOME_WIN) ++missed_wins;
    if (!IsProved(move)) ++unproved;
  }
  double percent() const { return moves == 0 ? 0 : 100.0 * mistakes / moves; }

  int moves = 0;
  int mistakes = 0;
  int missed_wins = 0;
  int unproved = 0;
};

using CountsByPlayer = std::map<std::string, MistakeCounts>;

absl::StatusOr<v1::ReviewGameResponse> ReviewOf(const Client& client, const std::string& game_id) {
  return client.ReviewGame(RequestFor<v1::ReviewGameRequest>(game_id));
}

std::string ReviewAsJsonLine(const std::string& game_id, const v1::ReviewGameResponse& review) {
  const absl::StatusOr<Json> json = MessageToJson(review);
  if (!json.ok()) return JsonLine(json.status());
  return JsonObjectLine({{"game_id", game_id}, {"moves", json->at("moves")}});
}

Exit ReviewOneGame(const Context& context, const std::string& game_id) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  const auto review = ReviewOf(context.client, game_id);
  if (!review.ok()) return Fail(context, review.status());
  std::cout << (context.json ? ReviewAsJsonLine(game_id, *review)
                             : DescribeReview(found->game(), *review, context.terminal));
  return Exit::kDone;
}

// The games that count in the standings if they have players, oldest first.
absl::StatusOr<std::vector<v1::Game>> GamesWithResults(const Client& client, const Filter& filter) {
  ASSIGN_OR_RETURN(std::vector<v1::Game> games,
                   match::ListAll(client, filter.ToRequest<v1::ListGamesRequest>()));
  std::erase_if(games, [](const v1::Game& game) {
    return !IsOver(game.status()) || game.status().state() == v1::GAME_STATE_ABORTED;
  });
  return games;
}

// "class-7  ada 1-0 bob  bob lost it at move 4".
std::string GameLine(const v1::Game& game, const v1::ReviewGameResponse& review) {
  const std::string lost = DescribeLosingMove(game, review);
  return absl::StrCat(Printable(game.game_id()), "  ",
                      game.players().empty() ? "" : DescribeScore(game) + "  ",
                      lost.empty() ? Describe(game.status()) : lost);
}

void PrintPlayers(const Context& context, const CountsByPlayer& by_player) {
  std::vector<std::pair<std::string, MistakeCounts>> rows(by_player.begin(), by_player.end());
  std::ranges::stable_sort(rows, std::greater(),
                           [](const auto& row) { return row.second.percent(); });
  if (context.json) {
    Json players = Json::array();
    for (const auto& [name, counts] : rows) {
      players.push_back({{"player", name},
                         {"moves", counts.moves},
                         {"mistakes", counts.mistakes},
                         {"missed_wins", counts.missed_wins},
                         {"unproved", counts.unproved}});
    }
    std::cout << JsonObjectLine({{"players", players}});
    return;
  }
  if (rows.empty()) return;
  std::cout << "\n   Moves  Mistakes  Per 100  Missed wins  Unproved  Player\n";
  for (const auto& [name, counts] : rows) {
    const std::string figures =
        absl::StrFormat("%8d%10d%9.1f%13d%10d  ", counts.moves, counts.mistakes, counts.percent(),
                        counts.missed_wins, counts.unproved);
    std::cout << PlayerRow(figures, name, context.terminal);
  }
}

Exit ReviewManyGames(const Context& context, const Filter& filter) {
  const absl::StatusOr<std::vector<v1::Game>> games = GamesWithResults(context.client, filter);
  if (!games.ok()) return Fail(context, games.status());
  if (games->empty() && !context.json) std::cout << "No finished games match.\n";

  Exit exit = Exit::kDone;
  CountsByPlayer by_player;
  ProgressBar bar;
  for (size_t index = 0; index < games->size() && std::cout.flush().good(); ++index) {
    const v1::Game& game = (*games)[index];
    bar.Draw(static_cast<double>(index) / static_cast<double>(games->size()),
             absl::StrCat(index, " of ", games->size()));
    const auto review = ReviewOf(context.client, game.game_id());
    bar.Erase();
    if (!review.ok()) {
      if (ExitFor(review.status()) != Exit::kRefused) return Fail(context, review.status());
      ExplainLeftOut(game.game_id(), review.status());
      exit = Exit::kRefused;
      continue;
    }
    std::cout << (context.json ? ReviewAsJsonLine(game.game_id(), *review)
                               : GameLine(game, *review) + "\n");
    if (game.players().empty()) continue;
    for (const std::string& name : game.players()) by_player.try_emplace(name);
    for (const v1::ReviewedMove& move : review->moves())
      by_player[game.players(move.player() - 1)].Add(move);
  }
  PrintPlayers(context, by_player);
  return exit;
}

}  // namespace

Action DefineReview(CLI::App& command) {
  command.description("Say where a game was lost, or count players' mistakes")
      ->footer("tictactoe review --label match=class");
  static std::string game_id;
  static Filter filter;
  AddOption(command, "ID", game_id, ParseGameId,
            "The game's id. Without one, the options pick finished games");
  AddFilterOptions(command, filter);
  return [](const Context& context) {
    const bool has_filter = !filter.empty();
    if (has_filter == !game_id.empty())
      return BadUsage("review takes either a game's ID, or --label or --player to pick games");
    return has_filter ? ReviewManyGames(context, filter) : ReviewOneGame(context, game_id);
  };
}

}  // namespace tictactoe::cli
