#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <thread>

#include "absl/strings/str_join.h"
#include "tests/client/cli/cli_fixture.h"
#include "tests/support/eventually.h"
#include "tests/support/seed.h"
#include "tictactoe/client.h"

namespace tictactoe::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

class ExportTest : public CliTest {
 protected:
  int Pick(int lowest, int highest) {
    return lowest + static_cast<int>(random_() % (highest - lowest + 1));
  }

  v1::GetGameResponse Get(const std::string& id) const {
    v1::GetGameRequest request;
    request.set_game_id(id);
    return client_.GetGame(request).value();
  }

  // The rules may refuse it.
  void Move(const v1::Game& game, int cell, int player) const {
    v1::MoveRequest move;
    move.set_game_id(game.game_id());
    move.set_drop(game.rules().gravity());
    if (!move.drop()) move.set_row(cell / game.rules().cols());
    move.set_col(cell % game.rules().cols());
    move.set_player(player);
    const absl::Status status = client_.Move(move).status();
    EXPECT_TRUE(status.ok() || absl::IsFailedPrecondition(status)) << status;
  }

  v1::Game CreateRandomGame(bool timed) {
    v1::CreateGameRequest request;
    v1::Rules& rules = *request.mutable_rules();
    rules.set_rows(Pick(1, 5));
    rules.set_cols(Pick(1, 5));
    const int longer_side = std::max(rules.rows(), rules.cols());
    rules.set_win_length(Pick((longer_side + 1) / 2, longer_side));
    rules.set_exact_length(Pick(0, 1) == 1);
    rules.set_turn_order(static_cast<v1::TurnOrder>(timed ? Pick(2, 3) : Pick(0, 4)));
    rules.set_gravity(Pick(0, 2) == 0);
    rules.set_illegal_move_loses(Pick(0, 1) == 0);
    if (Pick(0, 7) == 0) {
      rules.Clear();
      rules.set_renju(true);
      rules.add_opening()->set_col(Pick(0, 14));
    }
    if (Pick(0, 4) > 0) {
      const std::string names[] = {"ada", "=1+1", "-b,\"o\"\nb", " Zoë", "2", "draw", "'@x"};
      const int first = Pick(0, 6);
      request.add_players(names[first]);
      request.add_players(names[(first + Pick(1, 6)) % 7]);
    }
    if (timed) rules.mutable_clock()->mutable_per_move()->set_nanos(200'000'000);
    return client_.CreateGame(request).value().game();
  }

  // Plays to the end, or stops early to end it in some other way or leave it open.
  v1::Game PlayRandomGame(int index) {
    const std::string kEndings[] = {"",
                                    "resign @ X",
                                    "end @ draw",
                                    "end @ abort --note #é",
                                    "end @ forfeit O --note gone",
                                    "move @ 99 99",
                                    "timeout",
                                    "play on",
                                    "play on"};
    const std::string& ending = kEndings[index % std::size(kEndings)];
    v1::Game game = CreateRandomGame(ending == "timeout");
    const std::string& id = game.game_id();
    std::vector<int> cells(game.rules().rows() * game.rules().cols());
    std::iota(cells.begin(), cells.end(), 0);
    std::ranges::shuffle(cells, random_);
    if (ending != "play on") cells.resize(Pick(0, std::min<int>(cells.size() / 2, 9)));
    for (const int cell : cells) {
      const int next = Get(id).game().status().next_player();
      Move(game, cell, next != 0 ? next : Pick(1, 2));
      if (Pick(0, 15) > 0) continue;
      v1::TakeBackRequest undo;
      undo.set_game_id(id);
      client_.TakeBack(undo).IgnoreError();
    }
    if (absl::StrContains(ending, '@')) Transcript(absl::StrReplaceAll(ending, {{"@", id}}));
    return game;
  }

  // The game that replaying the script makes.
  v1::GetGameResponse Replay(const std::string& script) const {
    const Finished replay = RunToEnd(Cli({"replay", "--json", "-"}, script));
    EXPECT_EQ(replay.exit_status, 0) << replay.errors;
    const std::vector<std::string> quoted = absl::StrSplit(replay.output, '"');
    return Get(quoted.at(7));
  }

  // All that a replay must keep. It has no clock, so a timeout becomes a resignation.
  static std::string Essence(v1::GetGameResponse response) {
    v1::Game& game = *response.mutable_game();
    game.clear_game_id();
    game.clear_players();
    game.clear_create_time();
    game.clear_end_time();
    game.mutable_rules()->clear_clock();
    if (game.status().end_reason() == v1::END_REASON_TIMEOUT)
      game.mutable_status()->set_end_reason(v1::END_REASON_RESIGNATION);
    // A script says who lost by an illegal move, but not by which.
    if (game.status().end_reason() == v1::END_REASON_ILLEGAL_MOVE)
      game.mutable_status()->clear_note();
    return response.SerializeAsString();
  }

  // Returns once none of them can end any more.
  std::vector<v1::Game> PlayRandomGames() {
    std::vector<v1::Game> games;
    for (int i = 0; i < 54; ++i) games.push_back(PlayRandomGame(i));
    for (const v1::Game& game : games) {
      EXPECT_TRUE(
          Eventually([&] { return !Get(game.game_id()).game().status().has_turn_deadline(); }));
    }
    return games;
  }

  // Each game's rules, players, board and result. The two endings that can't be brought about again
  // are given as the one that `import` makes of them.
  static std::multiset<std::string> Archive(const Client& client, v1::EndReason for_timeout,
                                            v1::EndReason for_illegal_move) {
    std::multiset<std::string> games;
    for (const v1::ListGamesResponse page = client.ListGames({}).value();
         v1::Game game : page.games()) {
      v1::GetGameRequest request;
      request.set_game_id(game.game_id());
      const v1::GameStatus& status = game.status();
      const bool is_timeout = status.end_reason() == v1::END_REASON_TIMEOUT,
                 is_illegal = status.end_reason() == v1::END_REASON_ILLEGAL_MOVE;
      game.mutable_rules()->clear_clock();
      games.insert(absl::StrCat(game.rules().ShortDebugString(), " ",
                                absl::StrJoin(game.players(), " v "), " ",
                                absl::StrJoin(client.GetGame(request).value().board(), "/"), " ",
                                status.state(), " ", status.winner(), " ",
                                is_timeout   ? for_timeout
                                : is_illegal ? for_illegal_move
                                             : status.end_reason()));
    }
    return games;
  }

  std::mt19937 random_{kSeed};
  Client client_{{.servers = {server_.address()}}};
};

TEST_F(ExportTest, WritesTheRulesTheMovesAndTheResult) {
  Transcript("new --id demo --size 2x3 --exact --turns o-first");
  Transcript("move demo 1 2");
  const std::string moves = "# Game demo\nsize 2x3\nwin 2\nexact\nturns o-first\n1 2 O\n";
  EXPECT_EQ(Transcript("export demo"), moves + "expect winner 0\n");
  Transcript("resign demo X");
  EXPECT_EQ(Transcript("export demo"), moves + "resign X\nexpect winner O\n");
  EXPECT_THAT(Transcript("export demo --json"),
              HasSubstr(R"({"game_id":"demo","script":"# Game demo\nsize)"));
  Transcript("new --id slow --per-move 1us");
  EXPECT_THAT(Transcript("export slow"),
              EndsWith("resign X  # X ran out of time\nexpect winner O\n"));
}

TEST_F(ExportTest, AnyGameReplaysToTheSameBoardAndResult) {
  const std::vector<v1::Game> games = PlayRandomGames();
  std::set<int> endings;
  std::set<int> turn_orders;
  std::string scripts;
  for (const v1::Game& game : games) {
    const v1::GetGameResponse original = Get(game.game_id());
    const std::string script = RunToEnd(Cli({"export", game.game_id()})).output;
    EXPECT_EQ(Essence(Replay(script)), Essence(original)) << script;
    endings.insert(original.game().status().end_reason());
    turn_orders.insert(game.rules().turn_order());
    scripts += script;
  }
  EXPECT_EQ(endings.size(), 9U);
  EXPECT_EQ(turn_orders.size(), 4U);
  for (const char* line : {"\nundo\n", "\ndrop ", "\nrenju\n", "\nopening "})
    EXPECT_THAT(scripts, HasSubstr(line));
}

TEST_F(ExportTest, AnArchiveImportsToTheSameBoardsResultsAndStandings) {
  PlayRandomGames();
  const std::string standings = Transcript("standings --json");
  EXPECT_THAT(standings, HasSubstr("=1+1"));
  for (const std::string format : {"csv", "jsonl", "ttt"}) {
    const std::string archive = RunToEnd(Cli({"export", "--format", format})).output;
    for (const char* part : {"gravity", "exact", "renju", "free", "illegal", "time", "forfeit"})
      EXPECT_THAT(archive, HasSubstr(part));
    const ServerProcess other;
    const std::string at_other = " --server " + other.address();
    EXPECT_EQ(Transcript("import - --json" + at_other, archive),
              R"({"stored":54,"had_already":0,"refused":0})"
              "\n");
    const bool is_script = format == "ttt";
    const v1::EndReason timeout = is_script ? v1::END_REASON_RESIGNATION : v1::END_REASON_FORFEIT,
                        illegal = is_script ? v1::END_REASON_ILLEGAL_MOVE : v1::END_REASON_FORFEIT;
    EXPECT_EQ(Archive(Client({.servers = {other.address()}}), timeout, illegal),
              Archive(client_, timeout, illegal))
        << format;
    EXPECT_EQ(Transcript("standings --json" + at_other), standings) << format;
    EXPECT_EQ(Transcript("import -" + at_other, archive),
              "Stored 0 games, had 54 already, and refused 0.\n");
  }
}

TEST_F(ExportTest, ManyGamesComeOldestFirstAcrossPages) {
  std::string expected;
  for (int i = 0; i < 2100; ++i) {
    v1::CreateGameRequest request;
    request.set_game_id(absl::StrCat("g", i));
    (*request.mutable_labels())[i % 100 == 0 ? "match-tries" : "k"] = "v";
    ASSERT_TRUE(client_.CreateGame(request).ok());
    if (i % 100 != 0) absl::StrAppend(&expected, request.game_id(), " ");
  }
  std::string ids;
  for (const absl::string_view line : absl::StrSplit(Transcript("export --format csv"), '\n'))
    absl::StrAppend(&ids, line.substr(0, line.find(',')), " ");
  EXPECT_EQ(ids, "game_id " + expected + " ");
}

TEST_F(ExportTest, PicksGamesAndGoesOnPastThoseThatAFormatCannotHold) {
  Transcript("new --id small --x ada --o bob --label k=v");
  Transcript("new --id five --x bob --o cy --label k=v --game gomoku");
  EXPECT_EQ(Transcript("export --label k=v --format sgf"),
            "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Freestyle]GN[five]PB[bob]PW[cy])\n"
            "! tictactoe: game small is left out: FORMAT_CANNOT_HOLD: sgf is for five in a row, "
            "and this game is 3\nexit 1\n");
  EXPECT_EQ(Transcript("export --player ada"),
            "# Game small: ada (X) v bob (O)\nsize 3x3\nwin 3\nturns x-first\n"
            "players \"ada\" \"bob\"\nexpect winner 0\n");
  EXPECT_THAT(Transcript("export --player dee --format csv"),
              EndsWith(",opening,moves\n! No games match.\n"));
  EXPECT_THAT(Transcript("export small --player ada"), EndsWith("exit 2\n"));
}

TEST_F(ExportTest, AGameThatMovesOnStillGivesAScriptThatHolds) {
  Transcript("new --id long --size 40");
  const v1::Game game = Get("long").game();
  constexpr int kMoves = 39 * 40 + 1;  // X completes the first column.
  std::jthread players([&] {
    for (int cell = 0; cell < kMoves; ++cell) Move(game, cell, cell % 2 + 1);
  });
  v1::GameStatus replayed;
  ASSERT_TRUE(Eventually([&] {
    replayed = Replay(RunToEnd(Cli({"export", "long"})).output).game().status();
    return replayed.winner() != 0;
  }));
  EXPECT_EQ(replayed.move_count(), kMoves);
}

}  // namespace
}  // namespace tictactoe::test
