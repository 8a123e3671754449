// Random calls, retries and restarts under each kind of rules, on each store, against a PlainGame.

#include <functional>
#include <random>
#include <set>

#include "service/store/open_store.h"
#include "tests/service/sessions/plain_game.h"
#include "tests/service/sessions/test_referee.h"
#include "tests/support/seed.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using std::chrono_literals::operator""s;
using std::string_literals::operator""s;
using enum EndReason;

const Rules kKindsOfRules[] = {
    {},
    {3, 4, 3, /*exact_length=*/true, TurnOrder::kFree},
    {.rows = 2, .cols = 3, .win_length = 3, .gravity = true},
    {.rows = 4, .win_length = 3, .turn_order = TurnOrder::kFree, .gravity = true},
    {.rows = 2, .cols = 3, .win_length = 3, .gravity = true, .illegal_move_loses = true},
    {.turn_order = TurnOrder::kPlayerTwoFirst,
     .clock = {.total = 9s, .increment = 1s},
     .opening = {{1, 1}}},
    {.rows = 4, .clock = {.total = 5s, .increment = 1s, .outage_grace = 3s}},
    {.rows = 6,
     .renju = true,
     .opening =
         {{1, 2}, {0, 0}, {1, 3}, {5, 5}, {2, 2}, {0, 5}, {3, 3}, {5, 0}, {2, 1}, {0, 3}, {3, 1}}},
    {.rows = 6,
     .renju = true,
     .illegal_move_loses = true,
     .opening = {{2, 1}, {0, 0}, {2, 2}, {5, 5}, {1, 3}, {0, 5}, {3, 3}}},
};

class AgainstAPlainGame : public testing::TestWithParam<std::string> {
 protected:
  // One call, made of the service and of the model. It can be made again.
  using Call = std::function<std::pair<absl::StatusOr<GameStatus>, PlainGame::Answer>()>;

  int Pick(int lowest, int highest) {
    return lowest + static_cast<int>(random_() % (highest - lowest + 1));
  }
  Player AnyPlayer() { return Pick(0, 1) == 0 ? X : O; }

  // What the store holds is all that lasts.
  void Restart(Duration downtime) {
    referee_.reset();
    now_ = now_.load() + downtime;
    started_ = now_;
    referee_.emplace(store_, store_->shared(),
                     SessionOptions{.now = [this] { return now_.load(); }});
  }

  Move AnyMove(const Rules& rules, const PlainGame& model) {
    Move move{{}, model.status.next_player};
    if (move.player == Player::kNobody || Pick(0, 9) == 0) move.player = AnyPlayer();
    for (int tries = Pick(1, 9); tries > 0; --tries) {
      move.cell = {Pick(0, rules.rows - 1), Pick(0, rules.cols - 1)};
      if (model.board.At(move.cell) == '.') break;
    }
    if (Pick(0, 30) == 0)
      (Pick(0, 1) == 0 ? move.cell.row : move.cell.col) = Pick(0, 1) == 0 ? -1 : INT32_MAX - 1;
    move.drop = rules.gravity ? Pick(0, 3) > 0 : Pick(0, 50) == 0;
    if (move.drop) move.cell.row = 0;
    return move;
  }

  Call AnyCall(const std::string& id, const Rules& rules, PlainGame& model) {
    const int next = model.status.move_count + 1;
    const int number = Pick(0, 4) > 0 ? next : Pick(0, next + 1);
    const int kind = Pick(0, 39);
    if (kind == 0) {
      Ending ending{.reason =
                        std::array{kResignation, kForfeit, kAgreedDraw, kAborted}[Pick(0, 3)]};
      if (ending.reason == kResignation || ending.reason == kForfeit) ending.loser = AnyPlayer();
      if (ending.reason != kResignation && Pick(0, 1) == 0) ending.details.note = "it's \0 Zoë"s;
      return [=, this, &model] {
        return std::pair(referee_->End(id, ending), model.End(ending, now_));
      };
    }
    if (kind <= 6) {
      return [=, this, &model, count = Pick(1, 3)] {
        return std::pair(referee_->TakeBack(id, count, number),
                         model.TakeBack(count, number, now_));
      };
    }
    return [=, this, &model, move = AnyMove(rules, model)] {
      return std::pair(referee_->Play(id, move, number), model.Play(move, number, now_));
    };
  }

  void PlayGame(const std::string& id, const Rules& rules) {
    PlainGame model(rules, now_);
    ASSERT_EQ(referee_->Create(id, rules).value().status, model.status);
    std::vector<Call> calls;
    for (int after_the_end = 0; after_the_end < 4 && calls.size() < 60;
         after_the_end += model.status.over()) {
      if (Pick(0, 7) == 0) {
        Restart(Pick(0, 6) * 1s);
      } else {
        now_ = now_.load() + Pick(0, 1) * 1s;
      }
      model.PassTime(now_, started_);
      const bool retries = !calls.empty() && Pick(0, model.status.over() ? 1 : 4) == 0;
      const int last = static_cast<int>(calls.size()) - 1;
      calls.push_back(retries ? calls[std::min(Pick(0, 2 * last), last)]
                              : AnyCall(id, rules, model));
      const auto [answer, expected] = calls.back()();
      ASSERT_EQ(Plain(answer), expected) << "call " << calls.size() << ": " << answer.status();
    }
    Restart(0s);
    model.PassTime(now_, started_);
    const GameView view = referee_->View(id).value();
    EXPECT_EQ(view.summary.record->rules, rules);
    EXPECT_EQ(Plain(view.summary.status), PlainGame::Answer(model.status));
    EXPECT_EQ(view.draw_board().value(), model.board.rows);
    // A finished game is listed from its row alone.
    const GameSummary listed = referee_->List({}).value().games.at(0);
    EXPECT_EQ(*listed.record, *view.summary.record);
    EXPECT_EQ(listed.status, view.summary.status);
    EXPECT_EQ(referee_->StartWatch(id).value()->Next()->value().moves, model.log);
  }

  PlainGame::Answer Plain(absl::StatusOr<GameStatus> answer) {
    if (!answer.ok()) return *reasons_met_.insert(ReasonOf(answer.status())).first;
    endings_met_.insert(answer->end_reason);
    if (answer->end_reason == kIllegalMove) {
      EXPECT_THAT(std::exchange(answer->note, ""),
                  testing::ContainsRegex("^(CELL|COLUMN|FORBIDDEN)_"));
    }
    return *answer;
  }

  std::mt19937 random_{kSeed};
  std::atomic<Time> now_ = Time(1000s);
  Time started_;
  std::set<std::string> reasons_met_;
  std::set<EndReason> endings_met_;
  test::TestDatabase database_{GetParam()};
  std::shared_ptr<Store> store_ = OpenStore(database_.location(), {.max_wait = 3600s}).value();
  std::optional<TestReferee> referee_;
};

INSTANTIATE_TEST_SUITE_P(, AgainstAPlainGame, testing::ValuesIn(test::kAllStores),
                         test::kNamedByParameter);

TEST_P(AgainstAPlainGame, EveryAnswerIsTheSame) {
  Restart(0s);
  for (size_t game = 0; game < 15 * std::size(kKindsOfRules) && !HasFailure(); ++game) {
    SCOPED_TRACE(absl::StrCat("seed ", kSeed, ", game ", game));
    PlayGame(absl::StrCat(game), Resolve(kKindsOfRules[game % std::size(kKindsOfRules)]).value());
  }
  EXPECT_THAT(reasons_met_,
              testing::ElementsAre("CANNOT_TAKE_BACK", "CELL_OCCUPIED", "CELL_OFF_BOARD",
                                   "CELL_UNSUPPORTED", "COLUMN_FULL", "FORBIDDEN_MOVE", "GAME_OVER",
                                   "INVALID_REQUEST", "MOVE_NUMBER_CONFLICT", "NOT_YOUR_TURN"));
  EXPECT_EQ(endings_met_.size(), static_cast<size_t>(kIllegalMove) + 1);
}

}  // namespace
}  // namespace tictactoe::service
