// Each kind of proof against plain minimax, under every rule.

#include <map>

#include "service/bot/searches.h"
#include "service/bot/threat_search.h"
#include "tests/service/bot/positions.h"
#include "tests/service/bot/table.h"
#include "tests/support/seed.h"

namespace tictactoe::service {
namespace {

using enum Outcome;
using enum Player;

constexpr int64_t kAmpleBudget = 8'000'000;

std::optional<ForcedWin> WinFor(Player player, SearchBoard& board, int64_t budget = kAmpleBudget) {
  Ranking ranking(board, kSeed);
  return ThreatSearch(board, ranking, player, budget).FindWin();
}

// The defender's moves that, by what the search says, can't stop the win.
std::vector<Cell> CellsRuledOut(const ForcedWin& win, const SearchBoard& board, Player defender) {
  std::vector<Cell> cells = LegalCells(board.position(), defender);
  std::erase_if(cells, [&](Cell cell) {
    return win.depends_on_any_cell || std::ranges::count(win.zone, board.IndexAt(cell)) > 0 ||
           std::ranges::count(win.side_lines, board.IndexAt(cell)) > 0;
  });
  return cells;
}

// The rules, and how many cells are left free in their late positions.
struct Ending {
  std::string name;
  Rules rules;
  int free;
};

void PrintTo(const Ending& ending, std::ostream* out) { *out << ending.name; }

// Calls `check(position, player, minimax)` for many late positions, with each player to move.
class SlowProofs : public testing::TestWithParam<Ending> {
 protected:
  void ForEachPosition(int count, auto check) {
    std::mt19937 random(kSeed);
    const Rules rules = *Resolve(GetParam().rules);
    for (int round = 0; round < count && !HasFailure(); ++round) {
      Position position = QuietPosition(rules, GetParam().free - round % 3, random);
      SCOPED_TRACE(Draw(position));
      Minimax minimax(position);
      for (const Player player : {kOne, kTwo}) check(position, player, minimax);
    }
  }
};

INSTANTIATE_TEST_SUITE_P(
    , SlowProofs,
    testing::Values(
        Ending{"Three", {.rows = 3, .cols = 6, .win_length = 3}, 12},
        Ending{"Four", {.rows = 5, .cols = 6, .win_length = 4}, 12},
        Ending{"ExactlyFour", {.rows = 6, .win_length = 4, .exact_length = true}, 12},
        Ending{"Five", {.rows = 8, .win_length = 5}, 12},
        Ending{"ExactlyFive", {.rows = 8, .win_length = 5, .exact_length = true}, 12},
        Ending{"Renju", {.rows = 8, .renju = true}, 12},
        Ending{"GravityAndFive", {.rows = 7, .cols = 8, .win_length = 5, .gravity = true}, 16},
        Ending{"GravityAndExactlyFour",
               {.rows = 6, .cols = 7, .win_length = 4, .exact_length = true, .gravity = true},
               16}),
    testing::PrintToStringParamName());

TEST_P(SlowProofs, TheSolverGivesMinimaxsOutcomeAndAMoveThatKeepsIt) {
  std::map<Outcome, int> seen;
  ForEachPosition(15, [&](const Position& position, Player player, Minimax& minimax) {
    SearchBoard board(position);
    const std::optional<Suggestion> solved = Solve(board, player, kSeed);
    // It gives up where Black may be left with no move.
    if (!solved && position.rules().renju) return;
    ASSERT_TRUE(solved);
    EXPECT_EQ(solved->outcome, minimax.OutcomeFor(player));
    EXPECT_EQ(solved->outcome, minimax.OutcomeOfMove({solved->cell, player}));
    ++seen[solved->outcome];
  });
  EXPECT_GT(seen[kWin], 0);
  EXPECT_GT(seen[kDraw] + seen[kLoss], 0);
}

TEST_P(SlowProofs, AForcedWinWinsAndNoMarkOutsideItsCellsStopsIt) {
  int wins = 0;
  ForEachPosition(60, [&](const Position& position, Player player, Minimax& minimax) {
    SearchBoard board(position);
    const std::optional<ForcedWin> win = WinFor(player, board);
    if (!win) return;
    ++wins;
    EXPECT_EQ(minimax.OutcomeOfMove({board.CellAt(win->first_move), player}), kWin);
    for (const Cell cell : CellsRuledOut(*win, board, Opponent(player)))
      EXPECT_EQ(minimax.OutcomeOfMove({cell, Opponent(player)}), kLoss) << Name(cell);
  });
  EXPECT_GT(wins, 5);
}

TEST_P(SlowProofs, AProvedLossLosesWhateverTheBudget) {
  int losses = 0;
  ForEachPosition(60, [&](const Position& position, Player player, Minimax& minimax) {
    SearchBoard board(position);
    Ranking ranking(board, kSeed);
    for (int64_t budget = kAmpleBudget; budget > 0; budget /= 8) {
      if (!IsProvedLost(board, ranking, player, budget)) continue;
      EXPECT_EQ(minimax.OutcomeFor(player), kLoss) << budget;
      losses += budget == kAmpleBudget;
    }
  });
  EXPECT_GT(losses, 0);
}

// Wins by threes need more room than minimax can search. So here each defence that the search has
// left out is played, and the win must be found again.
TEST(SlowProofsOnOpenBoards, NoDefenceThatIsLeftOutStopsAWin) {
  const Rules kinds[] = {{.rows = 9, .renju = true},
                         {.rows = 9, .win_length = 5, .exact_length = true},
                         {.rows = 8, .win_length = 5}};
  std::mt19937 random(kSeed);
  int wins_with_threes = 0;
  for (int round = 0; round < 450 && !HasFailure(); ++round) {
    const Rules rules = *Resolve(kinds[round % std::size(kinds)]);
    SearchBoard board(QuietPosition(rules, rules.area() * (55 + round % 29) / 100, random));
    SCOPED_TRACE(Draw(board.position()));
    for (const Player attacker : {kOne, kTwo}) {
      const std::optional<ForcedWin> win = WinFor(attacker, board, kAmpleBudget / 16);
      if (!win) continue;
      wins_with_threes += !win->side_lines.empty();
      const auto expect_win_after = [&](const std::vector<Cell>& defences) {
        for (const Cell cell : defences) {
          const SearchBoard::TrialMove defence(board, board.IndexAt(cell), Opponent(attacker));
          EXPECT_TRUE(WinFor(attacker, board)) << Name(cell);
        }
      };
      expect_win_after(CellsRuledOut(*win, board, Opponent(attacker)));
      const SearchBoard::TrialMove first(board, win->first_move, attacker);
      expect_win_after(LegalCells(board.position(), Opponent(attacker)));
    }
  }
  EXPECT_GT(wins_with_threes, 30);
}

// Expects a win of renju that a mark outside its zone stops.
void ExpectFarDefenceIsTried(const std::vector<std::string>& drawing, Player attacker, Cell far,
                             auto stops_it) {
  SearchBoard board{Position(TurnIn({.rows = 9, .renju = true}, drawing, attacker))};
  const ForcedWin win = WinFor(attacker, board).value();
  EXPECT_THAT(win.zone, testing::Not(testing::Contains(board.IndexAt(far))));
  EXPECT_TRUE(win.depends_on_any_cell);
  const SearchBoard::TrialMove defence(board, board.IndexAt(far), Opponent(attacker));
  EXPECT_TRUE(stops_it(board, win));
}

TEST(RenjuProofs, AllowForAMarkThatMakesAForbiddenBlockLegal) {
  ExpectFarDefenceIsTried(
      {".X.XO....",  //
       ".........",  //
       "O....O.O.",  //
       "....X....",  //
       "......X..",  //
       "...OO.XX.",  //
       "...O.O...",  //
       "...X.....",  //
       ".......X."},
      kTwo, {2, 4}, [](SearchBoard& board, const ForcedWin&) { return !WinFor(kTwo, board); });
}

TEST(RenjuProofs, AllowForAMarkThatMakesBlacksAttackForbidden) {
  ExpectFarDefenceIsTried({"....X...X",  //
                           ".........",  //
                           ".X...X...",  //
                           "...X.....",  //
                           ".........",  //
                           "..X.X....",  //
                           "..XX.....",  //
                           ".X....X.."},
                          kOne, {3, 5}, [](SearchBoard& board, const ForcedWin& win) {
                            return !board.IsLegal(win.first_move, kOne);
                          });
}

TEST(RenjuProofs, NeverRestOnBlackHavingNoMove) {
  // If O makes a four at (5, 3), X may not take the last cell, and the game has no result.
  const Turn turn = TurnIn({.rows = 7, .renju = true},
                           {"OOXXXOX",  //
                            "OOXOXOO",  //
                            "OOXOXOX",  //
                            "XXX.XXO",  //
                            "OXOOOXX",  //
                            "XOO.XXO",  //
                            "XXOXOOX"},
                           kTwo);
  SearchBoard board{Position(turn)};
  EXPECT_FALSE(WinFor(kTwo, board));
  EXPECT_EQ(SuggestMove(turn, BotLevel::kBest, 0)->outcome, kUnknown);
}

TEST(Hints, GiveWhatTheThreatsProve) {
  const auto outcome_for = [](Player player, const std::vector<std::string>& drawing) {
    const Turn turn = TurnIn({.rows = 15, .win_length = 5}, drawing, player);
    return SuggestMove(turn, BotLevel::kBest, 0)->outcome;
  };
  EXPECT_EQ(outcome_for(kOne, {"", "", "", "...XXX"}), kWin);
  EXPECT_EQ(outcome_for(kTwo, {"", "", "", "...XXX"}), kUnknown);
  EXPECT_EQ(outcome_for(kTwo, {"", "", "", "...XXX", "", "", "", "", "", "........XXX"}), kLoss);
}

TEST(SlowHints, SeeAnImmediateWinAmongThousandsOfThreatsThatCannotBePlayed) {
  Position position(*Resolve({.rows = 1000, .win_length = 3, .gravity = true}));
  const auto drop = [&](int col, Player player) {
    position.Place({position.LandingCell(col), player});
  };
  // Two columns of pairs make threats all the way up the columns on either side.
  for (int col = 480; col < 520; col += 4) {
    for (int height = 0; height < 998; ++height) {
      for (const int each : {col, col + 1}) drop(each, height % 4 < 2 ? kTwo : kOne);
    }
  }
  for (int count = 0; count < 2; ++count) drop(0, kOne);
  const Suggestion hint = SuggestMove(position.TurnOf(kOne), BotLevel::kBest, 0).value();
  EXPECT_EQ(hint.cell.col, 0);
  EXPECT_EQ(hint.outcome, kWin);
}

}  // namespace
}  // namespace tictactoe::service
