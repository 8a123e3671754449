// Random moves, offers, answers, retries, restarts, outages and jumps of the clock, under each kind
// of rules and on each store, against a PlainGame. Where a store can be shared, two replicas with
// different wall clocks take the calls.

#include <functional>
#include <random>
#include <set>

#include "service/store/open_store.h"
#include "tests/service/sessions/fake_time.h"
#include "tests/service/sessions/plain_offers.h"
#include "tests/support/eventually.h"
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

const Clock kKindsOfClock[] = {
    {.per_move = 3s},
    {.total = 6s, .increment = 1s, .outage_grace = 2s},
    {.per_move = 3s, .total = 8s, .start_delay = 9s, .outage_grace = 1s},
    {.total = 4s, .increment = 2s, .outage_grace = 1s, .untimed_first_move = true},
    {.per_move = 2s, .start_delay = 4s, .outage_grace = 3s, .untimed_first_move = true},
};

class AgainstAPlainGame : public testing::TestWithParam<std::string> {
 protected:
  // One call, made of the service and of the model. It can be made again.
  using Call = std::function<std::pair<absl::StatusOr<GameStatus>, PlainGame::Answer>()>;

  AgainstAPlainGame() {
    for (int replica = 0; replica < replica_count_; ++replica) Start(replica);
  }

  int Pick(int lowest, int highest) {
    return lowest + static_cast<int>(random_() % (highest - lowest + 1));
  }
  Player AnyPlayer() { return Pick(0, 1) == 0 ? X : O; }

  TestReferee& AnyReplica() { return *replicas_[Pick(0, replica_count_ - 1)]; }
  void BeatOnAll() {
    for (int replica = 0; replica < replica_count_; ++replica) replicas_[replica]->Beat();
  }

  // What the store holds is all that lasts.
  void Stop(int replica) { replicas_[replica].reset(); }
  void Start(int replica) {
    const bool shared = replica_count_ > 1;
    replicas_[replica].emplace(store_, shared,
                               shared ? time_.ForReplica(ahead_[replica]) : time_.ForServer());
  }

  void Serve(PlainGame& model) {
    time_.Serve(1s, AnyReplica());
    model.Tick(time_.now());
  }

  // Lets time go by in some way, or lets some trouble happen. Servers may have yet to notice it.
  void AnyEvent(PlainGame& model) {
    const int replica = Pick(0, replica_count_ - 1);
    const Duration downtime = Pick(2, 100) * 1s;
    const Duration jump = (Pick(0, 1) == 0 ? 1 : -1) * (Pick(0, 1) == 0 ? downtime : 7200s);
    const int kind = Pick(0, 19);
    if (kind == 0) {  // Every server is stopped.
      for (int each = 0; each < replica_count_; ++each) Stop(each);
      time_.Skip(downtime);
      for (int each = 0; each < replica_count_; ++each) Start(each);
      model.Outage(time_.now());
    } else if (kind == 1) {  // Every server is frozen.
      time_.Skip(downtime);
      model.Outage(time_.now());
    } else if (kind == 2) {
      time_.Jump(jump);
      model.Outage(time_.now());
      // Only a heartbeat shows a replica that the database's clock has jumped.
      if (replica_count_ > 1) BeatOnAll();
    } else if (kind == 3) {
      ahead_[replica] = ahead_[replica].load() + jump;
    } else if (kind == 4) {
      Stop(replica);
      Start(replica);
    } else if (kind >= 10) {
      Serve(model);
    }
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

  // Most answers are for the offer that is open, if there is one.
  Call AnyOfferOrAnswer(const std::string& id, PlainOffers& offers) {
    const GameStatus status = offers.status();
    Offer offer{Pick(0, 9) > 0 ? status.move_count : Pick(0, status.move_count + 1), AnyPlayer(),
                Pick(0, 2) == 0 ? OfferKind::kDraw : OfferKind::kTakeBack};
    if (Pick(0, 3) >= (status.offer ? 3 : 1)) {
      return [=, this, &offers] {
        const absl::StatusOr<GameStatus> answer = AnyReplica().MakeOffer(id, offer);
        if (answer.ok()) offers_made_.push_back(offer);
        return std::pair(answer, offers.Make(offer));
      };
    }
    if (status.offer && Pick(0, 4) > 0)
      offer = {status.move_count, status.offer->player, status.offer->kind};
    const bool accept = Pick(0, offer.kind == OfferKind::kDraw ? 3 : 1) == 0;
    return [=, this, &offers] {
      const absl::StatusOr<GameStatus> answer = AnyReplica().AnswerOffer(id, offer, accept);
      if (answer.ok() && accept && std::ranges::count(offers_made_, offer) > 0)
        offers_agreed_.push_back(offer);
      return std::pair(answer, offers.Answer(offer, accept, time_.now()));
    };
  }

  // Judges by the service's own answers and log, and not by the model.
  void ExpectBothSidesAgreed(const MovePage& game) {
    const auto agreed = [&](int move_count, Player player, OfferKind kind) {
      return std::ranges::count(offers_agreed_, Offer{move_count, player, kind}) > 0;
    };
    for (int count = 0; count < std::ssize(game.moves); ++count) {
      if (!game.moves[count].takes_back()) continue;
      const Player owner = game.moves[count].player;
      EXPECT_TRUE(agreed(count, X, OfferKind::kTakeBack) ||
                  agreed(count, O, OfferKind::kTakeBack) ||
                  agreed(count - 1, owner, OfferKind::kTakeBack))
          << "move " << count + 1;
      ++marks_lifted_;
    }
    const int count = game.status.move_count;
    EXPECT_EQ(game.status.end_reason == kAgreedDraw,
              agreed(count, X, OfferKind::kDraw) || agreed(count, O, OfferKind::kDraw));
  }

  Call AnyCall(const std::string& id, const Rules& rules, PlainGame& model, PlainOffers& offers) {
    if (only_players_call_ && Pick(0, 2) > 0) return AnyOfferOrAnswer(id, offers);
    const int next = model.status.move_count + 1;
    const int number = Pick(0, 4) > 0 ? next : Pick(0, next + 1);
    const int kind = Pick(0, 39);
    if (kind == 0) {
      Ending ending{.reason =
                        std::array{kResignation, kForfeit, kAgreedDraw, kAborted}[Pick(0, 3)]};
      if (only_players_call_) ending.reason = kResignation;
      if (ending.reason == kResignation || ending.reason == kForfeit) ending.loser = AnyPlayer();
      if (ending.reason != kResignation && Pick(0, 1) == 0) ending.details.note = "it's \0 Zoë"s;
      return [=, this, &model] {
        return std::pair(AnyReplica().End(id, ending), model.End(ending, time_.now()));
      };
    }
    if (kind <= 6 && !only_players_call_) {
      return [=, this, &model, count = Pick(1, 3)] {
        return std::pair(AnyReplica().TakeBack(id, count, number),
                         model.TakeBack(count, number, time_.now()));
      };
    }
    return [=, this, &model, move = AnyMove(rules, model)] {
      return std::pair(AnyReplica().Play(id, move, number), model.Play(move, number, time_.now()));
    };
  }

  // Gives up once the game has had so many calls, or a few after its end.
  void PlayGame(const std::string& id, PlainGame& model, PlainOffers& offers, const Rules& rules,
                size_t most_calls) {
    ASSERT_EQ(AnyReplica().Create(id, rules).value().status, model.status);
    std::vector<Call> calls;
    for (int after_the_end = 0; after_the_end < 4 && calls.size() < most_calls;
         after_the_end += model.status.over()) {
      if (rules.clock.limits_time()) {
        AnyEvent(model);
      } else if (Pick(0, 7) == 0) {
        Stop(0);
        Start(0);
      }
      const bool retries = !calls.empty() && Pick(0, model.status.over() ? 1 : 4) == 0;
      const int last = static_cast<int>(calls.size()) - 1;
      calls.push_back(retries ? calls[std::min(Pick(0, 2 * last), last)]
                              : AnyCall(id, rules, model, offers));
      const auto [answer, expected] = calls.back()();
      ASSERT_EQ(Plain(answer), expected) << "call " << calls.size() << ": " << answer.status();
      // A read refreshes a replica's copy, so without a clock most calls meet one that is behind.
      if (!rules.clock.limits_time() && (!only_players_call_ || Pick(0, 3) > 0)) continue;
      ASSERT_EQ(Plain(AnyReplica().View(id).value().summary.status),
                PlainGame::Answer(offers.status()));
      BeatOnAll();
    }
  }

  // Nobody calls about the game, so it takes a sweep to end it.
  void LetTimeRunOut(const std::string& id, PlainGame& model) {
    if (!model.status.turn_deadline) return;
    while (!model.status.over()) Serve(model);
    EXPECT_TRUE(test::Eventually([&] {
      const auto game = Await<std::optional<StoredGame>>(*store_, &Store::Load, id, Priority::kCold,
                                                         std::stop_token());
      return game->value().log.state == GameState::kWon;
    }));
  }

  void CheckWholeGame(const std::string& id, const Rules& rules, size_t most_calls) {
    SCOPED_TRACE(absl::StrCat("seed ", kSeed, ", game ", id));
    PlainGame model(rules, time_.now());
    PlainOffers offers(rules, model);
    offers_made_.clear();
    offers_agreed_.clear();
    ASSERT_NO_FATAL_FAILURE(PlayGame(id, model, offers, rules, most_calls));
    LetTimeRunOut(id, model);
    Stop(0);
    Start(0);
    TestReferee& referee = *replicas_[0];
    const GameView view = referee.View(id).value();
    EXPECT_EQ(view.summary.record->rules, rules);
    EXPECT_EQ(Plain(view.summary.status), PlainGame::Answer(offers.status()));
    EXPECT_EQ(view.DrawBoard().value().rows, model.board.rows);
    // A finished game is listed from its row alone.
    const GameSummary listed = referee.List({}).value().games.at(0);
    EXPECT_EQ(*listed.record, *view.summary.record);
    EXPECT_EQ(listed.status, view.summary.status);
    const MovePage watched = referee.StartWatch(id).value()->Next()->value();
    EXPECT_EQ(watched.moves, model.log);
    EXPECT_EQ(watched.status, view.summary.status);
    if (only_players_call_) ExpectBothSidesAgreed(watched);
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
  FakeTime time_;
  std::atomic<Duration> ahead_[2] = {Duration(40s), Duration(-5s)};  // The replicas' wall clocks.
  bool only_players_call_ = false;  // They make offers, and never call TakeBack or EndGame.
  std::vector<Offer> offers_made_;  // In this game, by the service's answers.
  std::vector<Offer> offers_agreed_;
  int marks_lifted_ = 0;
  std::set<std::string> reasons_met_;
  std::set<EndReason> endings_met_;
  test::TestDatabase database_{GetParam()};
  const int replica_count_ = GetParam() == "sqlite" ? 1 : 2;
  const std::shared_ptr<Store> store_ = OpenStore(database_.location(), time_.ForStore()).value();
  std::optional<TestReferee> replicas_[2];
};

INSTANTIATE_TEST_SUITE_P(, AgainstAPlainGame, testing::ValuesIn(test::kAllStores),
                         test::kNamedByParameter);

TEST_P(AgainstAPlainGame, EveryAnswerIsTheSame) {
  for (size_t game = 0; game < 15 * std::size(kKindsOfRules) && !HasFailure(); ++game) {
    const Rules rules = Resolve(kKindsOfRules[game % std::size(kKindsOfRules)]).value();
    CheckWholeGame(absl::StrCat(game), rules, /*most_calls=*/60);
  }
  EXPECT_THAT(reasons_met_,
              testing::ElementsAre("CANNOT_TAKE_BACK", "CELL_OCCUPIED", "CELL_OFF_BOARD",
                                   "CELL_UNSUPPORTED", "COLUMN_FULL", "FORBIDDEN_MOVE", "GAME_OVER",
                                   "INVALID_REQUEST", "MOVE_NUMBER_CONFLICT", "NOT_YOUR_TURN"));
  EXPECT_EQ(endings_met_.size(), static_cast<size_t>(kIllegalMove) + 1);
}

TEST_P(AgainstAPlainGame, NothingIsLiftedOrDrawnWithoutBothSidesWord) {
  only_players_call_ = true;
  for (size_t game = 0; game < 8 * std::size(kKindsOfRules) && !HasFailure(); ++game) {
    const Rules rules = Resolve(kKindsOfRules[game % std::size(kKindsOfRules)]).value();
    CheckWholeGame(absl::StrCat(game), rules, /*most_calls=*/Pick(10, 120));
  }
  EXPECT_THAT(reasons_met_,
              testing::IsSupersetOf({"CANNOT_TAKE_BACK", "GAME_OVER", "INVALID_REQUEST",
                                     "MOVE_NUMBER_CONFLICT", "NO_SUCH_OFFER", "OFFER_PENDING"}));
  EXPECT_THAT(endings_met_, testing::Contains(kAgreedDraw));
  EXPECT_GT(marks_lifted_, 20);
}

TEST_P(AgainstAPlainGame, NoOutageIsChargedAndAnIdlePlayerLosesInTheEnd) {
  for (size_t game = 0; game < 12 * std::size(kKindsOfClock) && !HasFailure(); ++game) {
    Rules rules{.rows = 5, .clock = kKindsOfClock[game % std::size(kKindsOfClock)]};
    if (Pick(0, 2) == 0) rules.opening = {{2, 2}};
    CheckWholeGame(absl::StrCat(game), Resolve(rules).value(), /*most_calls=*/Pick(1, 50));
  }
  EXPECT_THAT(endings_met_, testing::Contains(kTimeout));
  EXPECT_GT(replicas_[0].value()->clock().Now().outages_before, 100);
}

}  // namespace
}  // namespace tictactoe::service
