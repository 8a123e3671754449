#include "service/engine/game.h"

#include "tests/service/engine/marks.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::service {
namespace {

using test::IsRefused;
using test::Succeeds;
using testing::ElementsAre;

Game NewGame(const Rules& asked) { return {Resolve(asked).value(), Moment()}; }

// Plays the X and O of a drawing, then its one `*` as X.
GameStatus StatusOf(const std::vector<std::string>& drawing, Rules rules = {}) {
  rules.rows = static_cast<int>(drawing.size());
  rules.cols = static_cast<int>(drawing[0].size());
  rules.turn_order = TurnOrder::kFree;
  Game game = NewGame(rules);
  Cell last;
  for (int row = 0; row < rules.rows; ++row) {
    for (int col = 0; col < rules.cols; ++col) {
      const char mark = drawing[row][col];
      if (mark == '*') last = {row, col};
      if (mark != 'X' && mark != 'O') continue;
      EXPECT_THAT(game.Play({{row, col}, mark == 'X' ? X : O}), Succeeds());
    }
  }
  return game.Play({last, X}).value();
}

TEST(Rules, DefaultToClassicTicTacToe) {
  EXPECT_EQ(*Resolve({}), (Rules{3, 3, 3, false, TurnOrder::kAlternate}));
  EXPECT_EQ(*Resolve({.rows = 5}), (Rules{5, 5, 5, false, TurnOrder::kAlternate}));
  EXPECT_EQ(*Resolve({.cols = 4}), (Rules{4, 4, 4, false, TurnOrder::kAlternate}));
  EXPECT_EQ(Resolve({.rows = 6, .cols = 7})->win_length, 6);
}

TEST(Rules, NameWhatIsOutOfRange) {
  EXPECT_THAT(Resolve({.rows = 1001}), IsRefused("INVALID_RULES: rows 1001 is outside 1..1000"));
  EXPECT_THAT(Resolve({.cols = -1}), IsRefused("INVALID_RULES: cols -1 is outside 1..1000"));
  EXPECT_THAT(Resolve({6, 7, 8}), IsRefused("INVALID_RULES: win_length 8 is outside 1..7"));
  EXPECT_THAT(Resolve({6, 7, 7}), Succeeds());
}

TEST(Game, ClassicExample) {
  Game game = NewGame({});
  std::vector<int> winners;
  for (const Move move : {Move{{0, 0}, X},
                          {{0, 2}, O},
                          {{2, 2}, X},
                          {{1, 1}, O},
                          {{2, 0}, X},
                          {{1, 0}, O},
                          {{2, 1}, X}}) {
    winners.push_back(static_cast<int>(game.Play(move)->winner));
  }
  EXPECT_THAT(winners, ElementsAre(0, 0, 0, 0, 0, 0, 1));
  EXPECT_EQ(game.status().winning_line, (Line{{2, 0}, {2, 2}}));
  EXPECT_THAT(game.BoardRows(), ElementsAre("X.O", "OO.", "XXX"));
}

TEST(Game, CellsWhoseDigitsJoinAlikeAreNotConfused) {
  Game game = NewGame({.rows = 22, .turn_order = TurnOrder::kFree});
  for (int row = 0; row < 21; ++row) ASSERT_THAT(game.Play({{row, 21 - row}, X}), Succeeds());
  EXPECT_FALSE(game.Play({{2, 10}, X})->over());
  EXPECT_EQ(game.Play({{21, 0}, X})->winning_line, (Line{{0, 21}, {21, 0}}));
}

TEST(Game, FullBoardIsADrawUnlessTheLastCellMakesALine) {
  EXPECT_EQ(StatusOf({"XOX", "XOO", "OX*"}).state(), GameState::kDrawn);
  EXPECT_EQ(StatusOf({"XOX", "OXO", "OX*"}).end_reason, EndReason::kLine);
}

TEST(Game, ReportsTheWholeRunAndPrefersRows) {
  EXPECT_EQ(StatusOf({"XX*XX"}, {.win_length = 3}).winning_line, (Line{{0, 0}, {0, 4}}));
  EXPECT_EQ(StatusOf({".X.", "X*X", ".X."}).winning_line, (Line{{1, 0}, {1, 2}}));
}

TEST(Game, ExactLengthIgnoresALongerRunButNotOneThatCrossesIt) {
  const Rules exactly_three{.win_length = 3, .exact_length = true};
  EXPECT_FALSE(StatusOf({"XX*X", "....", "...."}, exactly_three).over());
  EXPECT_EQ(StatusOf({"XX*X", "..X.", "..X."}, exactly_three).winning_line, (Line{{0, 2}, {2, 2}}));
}

TEST(Game, TurnOrders) {
  const auto accepts = [](TurnOrder turn_order, Player first, Player second) {
    Game game = NewGame({.turn_order = turn_order});
    return game.Play({{0, 0}, first}).ok() && game.Play({{0, 1}, second}).ok();
  };
  const auto openings = [&](TurnOrder order) {
    return std::vector{accepts(order, X, O), accepts(order, O, X), accepts(order, X, X)};
  };
  EXPECT_THAT(openings(TurnOrder::kAlternate), ElementsAre(true, true, false));
  EXPECT_THAT(openings(TurnOrder::kPlayerOneFirst), ElementsAre(true, false, false));
  EXPECT_THAT(openings(TurnOrder::kPlayerTwoFirst), ElementsAre(false, true, false));
  EXPECT_THAT(openings(TurnOrder::kFree), ElementsAre(true, true, true));
}

TEST(Game, GivesTheFirstRefusalThatAppliesAndChangesNothing) {
  Game game = NewGame({});
  const GameStatus before = *game.Play({{0, 0}, X});
  EXPECT_THAT(game.Play({{0, 3}, X}, 3), IsRefused("MOVE_NUMBER_CONFLICT: the next is move 2"));
  EXPECT_THAT(game.Play({{0, 3}, X}), IsRefused("CELL_OFF_BOARD: col 3 is outside 0..2"));
  EXPECT_THAT(game.Play({{65536, 1}, O}), IsRefused("CELL_OFF_BOARD: row 65536"));
  EXPECT_THAT(game.Play({{0, 0}, X}), IsRefused("NOT_YOUR_TURN: player 2 is to move"));
  EXPECT_THAT(game.Play({{0, 0}, O}), IsRefused("CELL_OCCUPIED: (0, 0) is taken by player 1"));
  EXPECT_EQ(game.status(), before);

  ASSERT_THAT(game.End({EndReason::kResignation, X}), Succeeds());
  EXPECT_THAT(game.Play({{1, 1}, O}, 1), IsRefused("MOVE_NUMBER_CONFLICT: move 1 was (0, 0)"));
  EXPECT_THAT(game.Play({{0, 3}, O}, 2), IsRefused("GAME_OVER: player 2 has won by resignation"));
}

TEST(Game, RetriesGetTheirFirstAnswers) {
  Game game = NewGame({});
  const GameStatus moved = *game.Play({{0, 0}, X}, 1);
  const GameStatus resigned = *game.End({EndReason::kResignation, O});
  EXPECT_EQ(resigned.winner, X);
  EXPECT_EQ(*game.Play({{0, 0}, X}, 1), moved);
  EXPECT_EQ(*game.End({EndReason::kResignation, O}), resigned);
  EXPECT_THAT(game.End({EndReason::kResignation, X}), IsRefused("GAME_OVER"));
  EXPECT_EQ(game.length(), 2);
}

TEST(Game, AnOpeningMustBeLegalAndLeaveAGame) {
  const auto resolve = [](std::vector<Cell> opening, TurnOrder order = TurnOrder::kUnspecified) {
    return Resolve({.rows = 2, .turn_order = order, .opening = std::move(opening)});
  };
  EXPECT_EQ(resolve({{0, 0}})->turn_order, TurnOrder::kPlayerOneFirst);
  EXPECT_THAT(Game(*resolve({{0, 0}}, TurnOrder::kPlayerTwoFirst), {}).BoardRows(),
              ElementsAre("O.", ".."));
  EXPECT_THAT(resolve({{0, 0}}, TurnOrder::kAlternate), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({{0, 0}}, TurnOrder::kFree), IsRefused("INVALID_RULES"));
  EXPECT_THAT(resolve({{0, 0}, {0, 0}}),
              IsRefused("INVALID_RULES: move 2 of the opening is illegal (CELL_OCCUPIED"));
  EXPECT_THAT(resolve({{0, 65536}}), IsRefused("INVALID_RULES: move 1 of the opening is illegal"));
  EXPECT_THAT(resolve({{0, 0}, {1, 0}, {0, 1}}),
              IsRefused("INVALID_RULES: move 3 of the opening ends"));

  Rules longest{.rows = 1000};
  for (int i = 0; i < 1024; ++i) longest.opening.push_back({i / 40, i % 40});
  EXPECT_THAT(Resolve(longest), Succeeds());
  longest.opening.push_back({99, 99});
  EXPECT_THAT(Resolve(longest), IsRefused("INVALID_RULES: an opening of 1025 cells"));
}

TEST(Game, HasAThousandTakeBacksAtMost) {
  Game game = NewGame({});
  for (int i = 0; i < 999; ++i) ASSERT_TRUE(game.Play({{0, 0}, X}).ok() && game.TakeBack(1).ok());
  ASSERT_TRUE(game.Play({{0, 0}, X}).ok() && game.Play({{0, 1}, O}).ok());
  EXPECT_THAT(game.TakeBack(INT32_MAX, 1), IsRefused("MOVE_NUMBER_CONFLICT"));
  EXPECT_THAT(game.TakeBack(INT32_MAX),
              IsRefused("CANNOT_TAKE_BACK: count 2147483647 is more than the 2"));
  EXPECT_THAT(game.TakeBack(2), IsRefused("CANNOT_TAKE_BACK: a game may have 1000"));
  EXPECT_EQ(game.TakeBack(1)->taken_back, 1000);
  EXPECT_THAT(game.TakeBack(1), IsRefused("CANNOT_TAKE_BACK"));
}

TEST(Game, ALogWhoseTakeBackLiftsAnotherMarkIsRefused) {
  const Entry first{{}, X, 0, 0}, second{{}, O, 1, 1};
  EXPECT_THAT(NewGame({}).Replay({first, second, {{}, O, 1, 1, Entry::Kind::kTakeBack}}),
              Succeeds());
  EXPECT_THAT(NewGame({}).Replay({first, second, {{}, X, 0, 0, Entry::Kind::kTakeBack}}),
              IsRefused("CANNOT_TAKE_BACK"));
  EXPECT_THAT(NewGame({}).Replay({Entry{{}, X, 0, 0, Entry::Kind::kTakeBack}}),
              IsRefused("CANNOT_TAKE_BACK"));
}

}  // namespace
}  // namespace tictactoe::service
