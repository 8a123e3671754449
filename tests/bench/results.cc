// Finding results among many stored games: a player's page, standings, and the feed.

#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/bench/bystander.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"
#include "tests/bench/subject.h"

namespace tictactoe::bench {
namespace {

using test::Proto;

constexpr int kFewResults = 10'000;
constexpr int kManyResults = 1'000'000;
constexpr int kMatchingGames = 1000;

// Games as the server would store them, each won on its first move, between two of 2,000 players.
// kMatchingGames of them, evenly spread, are ada's, and those have the label cup=final.
constexpr char kFillWithResults[] = R"(
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {games})
INSERT INTO tictactoe_games (game_id, row_count, col_count, win_length, exact_length,
  turn_order, per_move_us, total_us, increment_us, start_delay_us, create_time_us, state,
  activity_bound_us, player_1, player_2, end_reason, end_time_us, winner, move_count, taken_back,
  winning_line, feed_position)
SELECT 'game-' || n, 1, 1, 1, 0, 'player_one_first', 0, 0, 0, 0, n, 'won', n,
  CASE WHEN n % (2 * {apart}) = 0 THEN 'ada' ELSE 'x' || (n % 997) END,
  CASE WHEN n % (2 * {apart}) = {apart} THEN 'ada' ELSE 'o' || (n % 1003) END,
  'line', n, 1, 1, 0, '0,0 0,0', n FROM counted;
INSERT INTO tictactoe_entries (game_key, number, kind, player, row_index, col_index, time_us)
  SELECT game_key, 1, 'move', 1, 0, 0, game_key FROM tictactoe_games;
INSERT INTO tictactoe_labels SELECT game_key, 'cup',
  CASE WHEN game_key % {apart} = 0 THEN 'final' ELSE 'c' || (game_key % 991) END FROM tictactoe_games;
UPDATE tictactoe_feed SET last_position = {games};
)";

struct FilledServer {
  FilledServer(const std::string& kind, int count) : database(kind) {
    const std::string fill = absl::StrReplaceAll(
        kFillWithResults,
        {{"{games}", absl::StrCat(count)}, {"{apart}", absl::StrCat(count / kMatchingGames)}});
    database.Sql(fill + (kind == "sqlite" ? "PRAGMA wal_checkpoint(TRUNCATE)"
                                          : "VACUUM ANALYZE; CHECKPOINT"));
  }

  test::TestDatabase database;
  test::GuardedServer server{{database.flag()}};
  test::Caller caller = server.As(test::kApiKey);
};

int Standings(const test::Caller& caller, const std::string& request) {
  const auto response = caller.Call<v1::GetStandingsResponse>(
      "GetStandings", Proto<v1::GetStandingsRequest>(request));
  Require(response.ok() && !response->standings().empty(), "no standings");
  return response->standings(0).wins();
}

void ReadPlayersPage(const test::Caller& caller) {
  const auto page =
      caller.Call<v1::ListGamesResponse>("ListGames", Proto<v1::ListGamesRequest>("player: 'ada'"));
  Require(page.ok() && page->games_size() == 100, "a player's page is wrong");
}

void CountOneLabel(const test::Caller& caller) {
  Require(Standings(caller, "labels { key: 'cup' value: 'final' }") == kMatchingGames / 2,
          "a label's standings are wrong");
}

// Reads the feed from its beginning until it has had that many games. Returns games a second.
double CatchUp(const test::Caller& caller, int games) {
  const Stopwatch::time_point start = Stopwatch::now();
  const auto feed = caller.Open("WatchGames", v1::WatchGamesRequest());
  int seen = 0;
  for (v1::WatchGamesResponse news; seen < games; seen += news.games_size())
    Require(feed->Read(news), "the feed broke");
  return seen / SecondsSince(start);
}

void MeasureDelayOfFeed(Report& report, const std::string& kind, const test::Caller& caller) {
  const auto feed = caller.Open("WatchGames", Proto<v1::WatchGamesRequest>("from_now: true"));
  v1::WatchGamesResponse news;
  Require(feed->Read(news), "no feed");
  for (int i = 0; i < 50; ++i) {
    const std::string id = caller.Create("").value().game_id();
    Require(feed->Read(news), "the feed broke");
    const Stopwatch::time_point start = Stopwatch::now();
    Require(caller.Resign(id, 1).ok() && feed->Read(news) && news.games(0).has_end_time(),
            "no ending");
    report.Add("from Resign to the feed, " + kind + ": ms", 1e3 * SecondsSince(start));
  }
}

void MeasureResultsOf(Report& report, const std::string& kind) {
  const FilledServer few(kind, kFewResults), many(kind, kManyResults);
  for (const auto& [name, call] : {std::pair{"a player's page, ", &ReadPlayersPage},
                                   {"one label's standings, ", CountOneLabel}}) {
    const std::string among_few = name + kind + " among 10,000: ms",
                      among_many = name + kind + " among 1,000,000: ms";
    for (int turn = 0; turn < 7 * kRounds; ++turn) {
      for (const FilledServer* subject : {&few, &many}) {
        const Stopwatch::time_point start = Stopwatch::now();
        call(subject->caller);
        report.Add(subject == &few ? among_few : among_many, 1e3 * SecondsSince(start));
      }
    }
    report.AddRatio(name + kind + " among 1,000,000 / among 10,000", among_many, among_few);
  }
  report.Add("the feed catches up, " + kind + ": games/s", CatchUp(many.caller, kManyResults));
  MeasureDelayOfFeed(report, kind, many.caller);
  for (int round = 0; round < kRounds; ++round) {
    PlayDuring(report, "standings of a million, " + kind, many.server,
               [&] { Require(Standings(many.caller, "") > 1000, "the standings are wrong"); });
    PlayDuring(report, "nothing for 2 s, " + kind, many.server,
               [] { std::this_thread::sleep_for(std::chrono::seconds(2)); });
  }
}

// Games as version 1 stored them, each with one move. Nine in ten have been resigned.
constexpr char kFillOfVersionOne[] = R"(
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {games})
INSERT INTO tictactoe_games (game_id, format, row_count, col_count, win_length, exact_length,
  turn_order, per_move_us, total_us, increment_us, start_delay_us, create_time_us, state,
  activity_bound_us)
SELECT 'old-' || n, 1, 3, 3, 3, 0, 'alternate', 0, 0, 0, 0, n,
  CASE WHEN n % 10 = 0 THEN 'in_progress' ELSE 'won' END, n FROM counted;
INSERT INTO tictactoe_entries SELECT game_key, 1, 'move', 1, 1, 1, 1 FROM tictactoe_games
  WHERE game_id LIKE 'old-%';
INSERT INTO tictactoe_entries SELECT game_key, 2, 'resignation', 2, NULL, NULL, 1
  FROM tictactoe_games WHERE game_id LIKE 'old-%' AND state = 'won';
)";

void MeasureUpgradeOf(Report& report, const std::string& kind, int games) {
  const test::TestDatabase database(kind);
  database.Sql(test::ReadFile(COMPAT_FOLDER "/" + kind + "-1.sql"));
  database.Sql(absl::StrReplaceAll(kFillOfVersionOne, {{"{games}", absl::StrCat(games)}}) +
               (kind == "sqlite" ? "" : "VACUUM ANALYZE; CHECKPOINT"));
  const Stopwatch::time_point start = Stopwatch::now();
  const test::GuardedServer server({database.flag()});
  report.Add(absl::StrCat("starting on ", games, " games of version 1, ", kind, ": s"),
             SecondsSince(start));
  CatchUp(server.As(test::kApiKey), games);
}

// Games in progress are read from their logs. These have ten moves each.
void MeasureFeedOfLiveGames(Report& report, const std::string& kind) {
  constexpr int kGames = 30'000;
  const Subject subject(kind, {"--cache-size=1"});
  const test::Caller caller(subject.address());
  std::vector<v1::MoveRequest> moves;
  for (const std::string& id : CreateGames(subject, kGames, 8, 5)) {
    for (int number = 1; number <= 10; ++number)
      moves.push_back(test::DrawnGameMove(id, 8, number));
    if (moves.size() == 1000)
      Require(caller.Play(std::exchange(moves, {})).value().results(999).has_status(),
              "a move was refused");
  }
  report.Add("the feed catches up on games in progress, " + kind + ": games/s",
             CatchUp(caller, kGames));
}

void MeasureCrowd(Report& report) {
  const test::GuardedServer server;
  Require(server.As(test::kApiKey).Create(test::GameForEverySecret("g") + "rules { rows: 8 }").ok(),
          "no game");
  const test::Caller spectator = server.As(test::kWatchToken), player = server.As(test::kApiKey);
  std::vector<std::unique_ptr<test::Stream>> crowd(10'000);
  std::ranges::generate(crowd, [&] { return spectator.Watch("g"); });
  for (int number = 1; number <= 11; ++number) {
    for (v1::WatchGameResponse news; const auto& watch : crowd)
      Require(watch->Read(news), "a watch broke");
    const Stopwatch::time_point start = Stopwatch::now();
    Require(player.Move(test::DrawnGameMove("g", 8, number)).ok(), "a move was refused");
    report.Add("a Move before 10,000 spectators: ms", 1e3 * SecondsSince(start));
  }
}

}  // namespace

void MeasureResults(Report& report) {
  for (const std::string& kind : test::kDurableStores) MeasureResultsOf(report, kind);
}

void MeasureLiveGames(Report& report) {
  MeasureCrowd(report);
  for (const std::string& kind : test::kDurableStores) MeasureFeedOfLiveGames(report, kind);
}

void MeasureUpgrade(Report& report) {
  for (const std::string& kind : test::kDurableStores) {
    for (const int games : {50'000, 200'000}) MeasureUpgradeOf(report, kind, games);
  }
}

}  // namespace tictactoe::bench
