#include <numeric>
#include <random>
#include <thread>

#include "tests/support/caller.h"
#include "tests/support/server_process.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

using testing::ElementsAre;

class Streams : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_THAT(caller_.Create("game_id: 'g' rules { rows: 40 win_length: 5 }"), Succeeds());
  }

  static v1::PlayRequest Moves(int first, int last) {
    v1::PlayRequest request;
    for (int i = first; i <= last; ++i) *request.add_moves() = DrawnGameMove("g", 40, i);
    return request;
  }

  ServerProcess server_;
  Caller caller_{server_.address()};
};

TEST_F(Streams, PlayGoesOnAfterARejection) {
  ASSERT_THAT(caller_.Create("game_id: 'h'"), Succeeds());
  const v1::PlayResponse response =
      caller_
          .Play({MoveOf("g", 0, 0, 1), MoveOf("h", 0, 0, 2), MoveOf("g", 0, 0, 2),
                 MoveOf("absent", 0, 0, 1), MoveOf("g", 0, 1, 3), MoveOf("g", 0, 1, 2)})
          .value();
  std::vector<std::string> results;
  for (const v1::MoveResult& result : response.results()) {
    results.push_back(result.has_status() ? std::to_string(result.status().move_count())
                                          : result.rejection().reason());
  }
  EXPECT_THAT(results,
              ElementsAre("1", "1", "CELL_OCCUPIED", "GAME_NOT_FOUND", "INVALID_REQUEST", "2"));
  EXPECT_EQ(response.results(3).rejection().code(), static_cast<int>(absl::StatusCode::kNotFound));
}

TEST_F(Streams, PlayKeepsOrderAcrossRequestsThatAreSentAhead) {
  const std::unique_ptr<Stream> play = caller_.Open("Play");
  for (int i = 1; i <= 100; ++i) ASSERT_TRUE(play->Write(Moves(i, i)));
  ASSERT_TRUE(play->Write(v1::PlayRequest()));
  play->EndWrites();
  v1::PlayResponse response;
  for (int i = 1; i <= 100; ++i) {
    ASSERT_TRUE(play->Read(response));
    EXPECT_EQ(response.results(0).status().move_count(), i);
  }
  ASSERT_TRUE(play->Read(response));
  EXPECT_EQ(response.results_size(), 0);
  EXPECT_THAT(play->Finish(), Succeeds());
}

TEST_F(Streams, TooManyMovesInOneRequestEndPlay) {
  EXPECT_THAT(caller_.Open("Play", Moves(1, 1025))->Finish(), IsRefused("INVALID_REQUEST"));
  EXPECT_EQ(caller_.Get("g")->game().status().move_count(), 0);
}

TEST_F(Streams, AWatchAnswersAtOnceAndEndsAfterTheFinalStatus) {
  const std::unique_ptr<Stream> watch = caller_.Watch("g");
  v1::WatchGameResponse response;
  ASSERT_TRUE(watch->Read(response));
  EXPECT_EQ(Text(response), "status { state: GAME_STATE_IN_PROGRESS }");
  ASSERT_THAT(caller_.Resign("g", 1), Succeeds());
  ASSERT_TRUE(watch->Read(response));
  EXPECT_EQ(Text(response),
            "status { state: GAME_STATE_WON winner: 2 end_reason: END_REASON_RESIGNATION }");
  EXPECT_FALSE(watch->Read(response));
  EXPECT_THAT(watch->Finish(), Succeeds());
  EXPECT_THAT(caller_.Watch("g", 1)->Finish(), IsRefused("CURSOR_AHEAD"));
  EXPECT_THAT(caller_.Watch("g", -1)->Finish(), IsRefused("INVALID_REQUEST"));
}

TEST_F(Streams, HistoryComesInPagesEachWithItsOwnStatus) {
  ASSERT_THAT(caller_.Open("Play", Moves(1, 1024))->Finish(), Succeeds());
  ASSERT_THAT(caller_.Resign("g", 1), Succeeds());
  const std::unique_ptr<Stream> watch = caller_.Watch("g", 4);
  v1::WatchGameResponse response;
  ASSERT_TRUE(watch->Read(response));
  EXPECT_EQ(response.moves_size(), 1000);
  EXPECT_EQ(Text(response.status()),
            "state: GAME_STATE_IN_PROGRESS next_player: 1 move_count: 1004");
  ASSERT_TRUE(watch->Read(response));
  EXPECT_EQ(response.moves_size(), 20);
  EXPECT_EQ(response.status().end_reason(), v1::END_REASON_RESIGNATION);
}

TEST_F(Streams, WatchersThatJoinDropAndResumeSeeEveryMoveOnceInOrder) {
  constexpr int kMoves = 40 * 40;
  std::vector<std::vector<int>> seen(8);
  std::vector<std::jthread> watchers;
  for (size_t seed = 0; seed < seen.size(); ++seed) {
    watchers.emplace_back([&, seed] {
      std::mt19937 random(seed);
      v1::WatchGameResponse response;
      while (response.status().end_reason() == v1::END_REASON_UNSPECIFIED) {
        std::this_thread::sleep_for(std::chrono::milliseconds(random() % 20));
        const auto watch = caller_.Watch("g", seen[seed].empty() ? 0 : seen[seed].back());
        do {
          ASSERT_TRUE(watch->Read(response));
          for (const v1::PlayedMove& move : response.moves()) {
            EXPECT_EQ(move.col(), DrawnGameMove("g", 40, move.move_number()).col());
            seen[seed].push_back(move.move_number());
          }
        } while (response.status().move_count() < kMoves && random() % 8 != 0);
      }
    });
  }
  for (int i = 1; i <= kMoves; ++i)
    EXPECT_THAT(caller_.Move(DrawnGameMove("g", 40, i)), Succeeds());
  watchers.clear();

  std::vector<int> all(kMoves);
  std::iota(all.begin(), all.end(), 1);
  EXPECT_THAT(seen, testing::Each(all));
}

}  // namespace
}  // namespace tictactoe::test
