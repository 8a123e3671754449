// How long one caller's flood can hold up another's moves, and how large it can make the server.

#include <deque>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tests/bench/bystander.h"
#include "tests/bench/sections.h"
#include "tests/bench/subject.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"

namespace tictactoe::bench {
namespace {

using Calls = std::vector<std::unique_ptr<test::Stream>>;
using test::Proto;

// Stores the games NAME1, NAME2 and so on, each with so many moves of a game that nobody wins.
void Store(const test::TestDatabase& database, const std::string& name, int games, int side,
           int moves) {
  constexpr char kFill[] = R"(
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {games})
INSERT INTO tictactoe_games (game_id, row_count, col_count, win_length, exact_length,
  turn_order, per_move_us, total_us, increment_us, start_delay_us, create_time_us, state,
  activity_bound_us, feed_position)
SELECT '{name}' || n, {side}, {side}, {side}, 0, 'free', 0, 0, 0, 0, 1, 'in_progress', 1, n FROM counted;
WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < {moves})
INSERT INTO tictactoe_entries (game_key, number, kind, player, row_index, col_index, time_us)
  SELECT game_key, n + 1, 'move', 1 + n % 2, n / {side}, n % {side}, 1
FROM tictactoe_games, counted WHERE game_id LIKE '{name}%' AND n < {moves} ORDER BY game_key, n)";
  database.Sql(absl::StrReplaceAll(kFill, {{"{name}", name},
                                           {"{games}", absl::StrCat(games)},
                                           {"{side}", absl::StrCat(side)},
                                           {"{moves}", absl::StrCat(moves)}}));
}

// Starts one call for each of the games NAME1, NAME2 and so on.
template <typename Request>
Calls Start(const test::Caller& caller, const std::string& method, const std::string& name,
            int games, Request request = {}) {
  Calls calls;
  for (int i = 1; i <= games; ++i) {
    request.set_game_id(absl::StrCat(name, i));
    calls.push_back(caller.Open(method, request));
  }
  return calls;
}

void RequireAll(const Calls& calls, absl::StatusCode code = absl::StatusCode::kOk) {
  for (const auto& call : calls) {
    const absl::Status status = call->Finish();
    Require(status.code() == code, "a call of the flood gave " + status.ToString());
  }
}

// Each request is slow to translate, but too small to be put aside as a large one.
void FloodOverHttp(const test::ServerProcess& server) {
  constexpr int kCallsEach = 10;
  const std::string cells = absl::StrJoin(std::vector<std::string>(600, "{}"), ",");
  const std::string call = test::Post("CreateGame", R"({"rules":{"opening":[)" + cells + "]}}");
  const std::string calls = absl::StrJoin(std::vector(kCallsEach, call), "");
  std::deque<test::HttpConnection> flood;
  while (flood.size() < 2000) flood.emplace_back(server);
  for (test::HttpConnection& connection : flood) connection.Send(calls);
  for (test::HttpConnection& connection : flood) {
    for (int i = 0; i < kCallsEach; ++i)
      Require(connection.Read().status == 401, "a call with no key wasn't refused");
  }
}

}  // namespace

void MeasureFairness(Report& report) {
  const test::TestDatabase database("postgresql");
  const test::FaultyProxy proxy(database.address(), std::chrono::milliseconds(5));
  const std::string url = database.LocationThrough(proxy.address());
  for (int round = 0; round < kRounds; ++round) {
    const test::GuardedServer server({"--store=" + url, test::kAnyHttpPort});
    const test::Caller caller = server.As(test::kApiKey);
    const auto named = [&](const char* name) { return absl::StrCat(name, round, "-"); };
    PlayDuring(report, "3,000 made-up tokens", server, [&] {
      RequireAll(
          Start<v1::GetGameRequest>(server.As("made-up-token-0123456789"), "GetGame", "none", 3000),
          absl::StatusCode::kUnauthenticated);
    });
    PlayDuring(report, "20,000 calls over HTTP with no key", server,
               [&] { FloodOverHttp(server.process); });
    PlayDuring(report, "2,000 creates", server, [&] {
      RequireAll(Start<v1::CreateGameRequest>(caller, "CreateGame", named("new"), 2000));
    });
    Store(database, named("cold"), 1500, 15, 30);
    PlayDuring(report, "a listing and 500 cold reads", server, [&] {
      const auto listing = caller.Open("ListGames", Proto<v1::ListGamesRequest>("page_size: 1000"));
      RequireAll(Start<v1::GetGameRequest>(caller, "GetGame", named("cold"), 500));
      v1::ListGamesResponse page;
      Require(listing->Read(page) && page.games_size() == 1000, "the listing is wrong");
    });
    if (round > 0) continue;  // Storing these takes long.
    Store(database, named("long"), 4, 1000, 400'000);
    database.Sql("CHECKPOINT");
    PlayDuring(report, "reading and deleting 4 long games", server, [&] {
      RequireAll(Start<v1::GetGameRequest>(caller, "GetGame", named("long"), 4));
      RequireAll(Start<v1::DeleteGameRequest>(caller, "DeleteGame", named("long"), 4));
      while (!database.Sql("SELECT 1 FROM tictactoe_deleted LIMIT 1").empty())
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    });
  }
}

void MeasureUnreadBoards(Report& report) {
  for (int round = 0; round < kRounds; ++round) {
    for (const int boards : {1, 20}) {
      const Subject subject("sqlite", {test::kAnyHttpPort});
      const test::Caller caller(subject.address());
      Require(caller.Create("game_id: 'large' rules { rows: 1000 }").ok() &&
                  caller.Create("game_id: 'g' rules { rows: 400 }").ok(),
              "a game is missing");
      std::string requests;
      for (int i = 0; i < boards; ++i) requests += test::Post("GetGame", R"({"gameId":"large"})");
      test::HttpConnection bystander(subject.server());
      std::deque<test::HttpConnection> flood;
      while (flood.size() < 600) flood.emplace_back(subject.server());
      for (test::HttpConnection& connection : flood) connection.Send(requests);

      double slowest = 0;
      const Stopwatch::time_point flood_start = Stopwatch::now();
      for (int number = 1; SecondsSince(flood_start) < 4; ++number) {
        const std::string move = test::DrawnGameMove("g", 400, number).SerializeAsString();
        const Stopwatch::time_point start = Stopwatch::now();
        Require(bystander.Ask(test::Post("Move", move, "", "application/proto")).status == 200,
                "the bystander's move was refused");
        slowest = std::max(slowest, SecondsSince(start));
      }
      const std::string name = absl::StrCat("600 connections, ", boards, " unread boards each: ");
      report.Add(name + "slowest Move ms", 1e3 * slowest);
      report.Add(name + "peak MB", subject.server().PeakResidentBytes() / 1e6);
    }
  }
}

void MeasureCache(Report& report) {
  constexpr int kGames = 30'000;
  for (const std::string& kind : test::kDurableStores) {
    for (const bool listing : {true, false}) {
      const Subject subject(kind, {listing ? "--cache-size=1GiB" : "--cache-size=32MiB"});
      Store(subject.database(), "g", kGames, 1000, 0);
      const test::Caller caller(subject.address());
      auto request = Proto<v1::ListGamesRequest>("page_size: 1000");
      for (int done = 0; done < kGames; done += 1000) {
        if (listing) {
          const auto page = caller.Call<v1::ListGamesResponse>("ListGames", request);
          Require(page.ok() && page->games_size() == 1000, "a page is wrong");
          request.set_page_token(page->next_page_token());
        } else {
          Calls moves;
          for (int i = 1; i <= 1000; ++i)
            moves.push_back(
                caller.Open("Move", test::MoveOf(absl::StrCat("g", done + i), 0, 0, 1)));
          RequireAll(moves);
        }
      }
      report.Add(absl::StrCat("30,000 large games ", listing ? "listed, " : "moved in, ", kind,
                              ": peak MB"),
                 subject.server().PeakResidentBytes() / 1e6);
    }
  }
}

}  // namespace tictactoe::bench
