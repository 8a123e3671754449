// The loop that plays every kind of player, against a real server.

#include "client/players/play_game.h"

#include <gmock/gmock.h>

#include <future>

#include "client/players/move_history.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/server_process.h"

namespace tictactoe::players {
namespace {

using test::Eventually;

// A program that is a function.
class FunctionPlayer : public Player {
 public:
  explicit FunctionPlayer(std::function<Choice(const Turn&)> choose) : choose_(std::move(choose)) {}
  absl::StatusOr<Choice> Choose(const Turn& turn) override { return choose_(turn); }

 private:
  const std::function<Choice(const Turn&)> choose_;
};

// Its cell is free if the marks so far fill the top row from the left.
Choice NextInTopRow(const Turn& turn) { return Move{0, static_cast<int>(turn.marks.size())}; }

class PlayGameTest : public testing::Test {
 protected:
  // A game on one row, which takes three in a row to win.
  void Create(int cols, v1::TurnOrder order) {
    v1::CreateGameRequest request;
    request.set_game_id("game");
    request.mutable_rules()->set_rows(1);
    request.mutable_rules()->set_cols(cols);
    request.mutable_rules()->set_win_length(3);
    request.mutable_rules()->set_turn_order(order);
    game_ = client_.CreateGame(request).value().game();
  }

  v1::Game Read() const {
    v1::GetGameRequest request;
    request.set_game_id("game");
    return client_.GetGame(request).value().game();
  }
  bool Reaches(int moves) const {
    return Eventually([&] { return Read().status().move_count() == moves; });
  }

  void MoveAs(int player, int col) const {
    v1::MoveRequest request;
    request.set_game_id("game");
    request.set_row(0);
    request.set_col(col);
    request.set_player(player);
    EXPECT_EQ(client_.Move(request).status(), absl::OkStatus());
  }

  // Plays through the proxy, on another thread.
  void Start(Sides sides) {
    played_ = std::async(std::launch::async, [=, this] {
      const Client client({.servers = {proxy_.address()}});
      const auto resign = [&](int player, const std::string&) {
        return Resign(client, "game", player);
      };
      return PlayGame(client, game_, sides, resign, stop_.get_token());
    });
  }

  ~PlayGameTest() override { stop_.request_stop(); }

  test::ServerProcess server_;
  test::FaultyProxy proxy_{server_.address()};
  Client client_{{.servers = {server_.address()}}};
  v1::Game game_;
  FunctionPlayer filler_{NextInTopRow};
  std::stop_source stop_;
  std::future<absl::StatusOr<v1::Game>> played_;
};

TEST_F(PlayGameTest, TwoProgramsTakeTurnsEvenWhereTheRulesLeaveItOpen) {
  Create(5, v1::TURN_ORDER_FREE);
  Start({&filler_, &filler_});
  EXPECT_EQ(played_.get().value().status().end_reason(), v1::END_REASON_BOARD_FULL);
}

TEST_F(PlayGameTest, AProgramWaitsWithoutCallingWhileEitherSideMayMove) {
  Create(4, v1::TURN_ORDER_FREE);
  Start({nullptr, &filler_});
  for (const int col : {0, 2}) {
    // Long enough for a loop that didn't wait to make hundreds of calls.
    EXPECT_EQ(played_.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
    MoveAs(1, col);
    ASSERT_TRUE(Reaches(col + 2));
  }
  EXPECT_EQ(played_.get().value().status().end_reason(), v1::END_REASON_BOARD_FULL);
  EXPECT_LT(proxy_.round_trips(), 100);
}

TEST_F(PlayGameTest, AProgramDeclinesOffersWhileItWaits) {
  Create(9, v1::TURN_ORDER_ALTERNATE);
  Start({nullptr, &filler_});
  // Before the first move it waits on a watch, and afterwards on AwaitTurn.
  for (const int moves : {0, 2}) {
    v1::OfferRequest offer;
    offer.set_game_id("game");
    offer.set_player(1);
    offer.set_kind(v1::OFFER_KIND_DRAW);
    offer.set_move_count(moves);
    ASSERT_TRUE(client_.Offer(offer).value().status().has_offer());
    ASSERT_TRUE(Eventually([&] { return !Read().status().has_offer(); }));
    MoveAs(1, moves);
    ASSERT_TRUE(Reaches(moves + 2));
  }
  stop_.request_stop();
  EXPECT_EQ(played_.get().status().code(), absl::StatusCode::kCancelled);
}

TEST_F(PlayGameTest, APlayerHearsWhyItsMoveWasRefusedAndMayGiveUp) {
  Create(9, v1::TURN_ORDER_PLAYER_ONE_FIRST);
  std::vector<std::string> heard;
  FunctionPlayer clumsy([&](const Turn& turn) -> Choice {
    heard.push_back(ReasonOf(turn.refused));
    if (heard.size() == 1) return Move{0, 9};
    if (heard.size() == 3) return GiveUp{"has had enough"};
    // Somebody else moves for both sides while it thinks.
    MoveAs(1, 0);
    MoveAs(2, 1);
    return Move{0, 5};
  });
  Start({&clumsy, nullptr});
  const v1::GameStatus end = played_.get().value().status();
  EXPECT_EQ(end.end_reason(), v1::END_REASON_RESIGNATION);
  EXPECT_EQ(end.move_count(), 2);
  EXPECT_THAT(heard,
              testing::ElementsAre("", reasons::kCellOffBoard, reasons::kMoveNumberConflict));
}

TEST_F(PlayGameTest, AnotherGameWithTheSameIdIsNotPlayed) {
  Create(9, v1::TURN_ORDER_PLAYER_ONE_FIRST);
  const v1::Game deleted = game_;
  v1::DeleteGameRequest remove;
  remove.set_game_id("game");
  ASSERT_TRUE(client_.DeleteGame(remove).ok());
  Create(9, v1::TURN_ORDER_PLAYER_ONE_FIRST);
  game_ = deleted;
  Start({&filler_, nullptr});
  EXPECT_EQ(ReasonOf(played_.get().status()), reasons::kGameNotFound);
  EXPECT_EQ(Read().status().move_count(), 0);
}

TEST_F(PlayGameTest, TheHistoryFollowsPagesAndStopsAtTheStatusThatItIsGiven) {
  Create(300, v1::TURN_ORDER_PLAYER_ONE_FIRST);
  std::vector<v1::Game> games;
  for (int col = 0; col < 250; ++col) {
    MoveAs(col % 2 + 1, col);
    games.push_back(Read());
  }
  MoveHistory history;
  for (const int moves : {1, 100, 101, 101, 250}) {
    ASSERT_EQ(history.CatchUp(client_, games[moves - 1]), absl::OkStatus());
    ASSERT_EQ(history.marks().size(), moves);
    EXPECT_EQ(history.marks().back().col(), moves - 1);
  }
}

}  // namespace
}  // namespace tictactoe::players
