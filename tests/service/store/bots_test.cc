// Games of two bots, while their servers are killed.

#include <csignal>
#include <deque>

#include "absl/strings/str_cat.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

constexpr int kBotGames = 24;

// Ten in a row is so rare that most games fill their 400 cells.
void CreateBotGames(const std::string& address) {
  for (int game = 0; game < kBotGames; ++game) {
    Caller(address)
        .Create(
            absl::StrCat("game_id: 'g", game, "' rules { rows: 20 win_length: 10 clock {",
                         " per_move { nanos: 1000 } } } bots { player: 1 level: BOT_LEVEL_RANDOM",
                         " seed: ", game, " } bots { player: 2 level: BOT_LEVEL_",
                         game % 4 == 0 ? "EASY" : "RANDOM", " seed: ", -game, " }"))
        .value();
  }
}

// Each game's cells and result, once it is over.
std::vector<std::string> FinishedBotGames(const std::string& address) {
  const Caller caller(address);
  std::vector<std::string> games;
  for (int game = 0; game < kBotGames; ++game) {
    const std::string id = absl::StrCat("g", game);
    EXPECT_THAT(caller.Watch(id)->Finish(), Succeeds());
    std::string& text = games.emplace_back(Text(caller.Get(id).value().game().status()));
    const std::vector<v1::PlayedMove> moves = caller.AllMoves(id).value();
    for (const v1::PlayedMove& move : moves)
      absl::StrAppend(&text, " ", move.row(), ",", move.col());
  }
  return games;
}

class TwoBots : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(, TwoBots, testing::ValuesIn(kDurableStores), kNamedByParameter);

TEST_P(TwoBots, PlayTheSameGamesThroughKillsWithNoCallBeingMade) {
  const TestDatabase database(GetParam());
  const auto count = [&](const std::string& rows) {
    return std::stoi(database.Sql("SELECT count(*) FROM " + rows));
  };
  const auto in_progress = [&] { return count("tictactoe_games WHERE state = 'in_progress'"); };
  std::deque<ServerProcess> servers;
  for (int i = 0; i < (GetParam() == "postgresql" ? 2 : 1); ++i)
    servers.emplace_back(std::vector{database.flag()});
  CreateBotGames(servers[0].address());

  int kills_in_play = 0;
  for (int kill = 0; kill < 4; ++kill) {
    ServerProcess& server = servers[kill % servers.size()];
    server.Stop(SIGKILL);
    const int entries = count("tictactoe_entries");
    kills_in_play += in_progress() > 0;
    // The other replica, if there is one, takes the games over by itself.
    if (servers.size() == 1) server.Start();
    ASSERT_TRUE(
        Eventually([&] { return count("tictactoe_entries") > entries || in_progress() == 0; }));
    if (servers.size() > 1) server.Start();
  }
  EXPECT_GT(kills_in_play, 0);
  ASSERT_TRUE(Eventually([&] { return in_progress() == 0; }));

  const ServerProcess undisturbed;
  CreateBotGames(undisturbed.address());
  const std::vector<std::string> expected = FinishedBotGames(undisturbed.address());
  EXPECT_NE(expected[1], expected[2]);
  EXPECT_EQ(FinishedBotGames(servers[0].address()), expected);
  EXPECT_EQ(count("tictactoe_games WHERE end_reason IN ('line', 'board_full')"), kBotGames);
}

}  // namespace
}  // namespace tictactoe::test
