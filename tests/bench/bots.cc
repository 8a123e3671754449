// What games of bots cost a bystander, and how soon a bot replies.

#include <thread>

#include "absl/strings/str_cat.h"
#include "tests/bench/bystander.h"
#include "tests/bench/sections.h"
#include "tests/bench/subject.h"

namespace tictactoe::bench {
namespace {

constexpr int kGamesOfTwoBots = 1000;
constexpr int kCreatedAtOnce = 25;
constexpr char kGomokuRules[] = "rules { rows: 15 win_length: 5 } ";

void PlayGamesOfTwoBots(const test::Caller& owner) {
  const std::string game = absl::StrCat(kGomokuRules, "labels { key: 'bots' value: 'two' }",
                                        " bots { player: 1 level: BOT_LEVEL_EASY }",
                                        " bots { player: 2 level: BOT_LEVEL_EASY }");
  for (int created = 0; created < kGamesOfTwoBots; created += kCreatedAtOnce) {
    std::vector<std::unique_ptr<test::Stream>> calls(kCreatedAtOnce);
    for (auto& call : calls)
      call = owner.Open("CreateGame", test::Proto<v1::CreateGameRequest>(game));
    for (const auto& call : calls) Require(call->Finish().ok(), "a game of bots was refused");
  }
  const auto in_progress = test::Proto<v1::ListGamesRequest>(
      "state: GAME_STATE_IN_PROGRESS labels { key: 'bots' value: 'two' } page_size: 1");
  for (bool playing = true; playing; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    const auto page = owner.Call<v1::ListGamesResponse>("ListGames", in_progress).value();
    playing = !page.games().empty() || !page.next_page_token().empty();
  }
}

}  // namespace

void MeasureBots(Report& report) {
  for (int round = 0; round < kRounds; ++round) {
    for (const std::string& kind : test::kAllStores) {
      const test::TestDatabase database(kind);
      const test::GuardedServer server({database.flag()});
      const test::Caller owner = server.As(test::kApiKey);
      const std::vector<double> replies = TimeRepliesOfBot(owner);
      report.Add("an EASY bot's reply, " + kind + ": median ms", Percentile(replies, 0.5));
      report.Add("an EASY bot's reply, " + kind + ": p99 ms", Percentile(replies, 0.99));
      report.Add("an EASY bot's reply, " + kind + ": slowest ms", Percentile(replies, 1));
      PlayDuring(report, "1,000 games of two EASY bots, " + kind, server,
                 [&] { PlayGamesOfTwoBots(owner); });
    }
  }
}

}  // namespace tictactoe::bench
