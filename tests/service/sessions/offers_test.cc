// Offers that race, or whose commits fail. model_test.cc has their rules.

#include "service/store/open_store.h"
#include "tests/service/sessions/test_referee.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::service {
namespace {

using enum FaultyStore::Fate;
using test::IsRefused;
using test::Succeeds;

constexpr Offer kUndoOfX{1, X, OfferKind::kTakeBack};
constexpr Offer kDrawOfO{1, O, OfferKind::kDraw};

// Two replicas, and a game g in which X has moved.
class RacingOffers : public testing::TestWithParam<std::string> {
 protected:
  RacingOffers() {
    one_.Create("g").value();
    two_.Play("g", {{0, 0}, X}).value();
  }

  // Starts a call on replica one, and returns once it has been judged, with its commit held.
  Pending<GameStatus> Hold(auto method, auto... arguments) {
    Pending<GameStatus> pending;
    one_.store().HoldCommits();
    std::invoke(method, one_.operator->(), GameRef{"g"}, arguments..., pending.callback());
    EXPECT_TRUE(test::Eventually([&] { return one_.store().held() == 1; }));
    one_.store().HoldCommits(false);
    return pending;
  }
  GameStatus StatusOnOne() { return one_.View("g").value().summary.status; }

  test::TestDatabase database_{GetParam()};
  const std::shared_ptr<Store> store_ = OpenStore(database_.location(), {}).value();
  TestReferee one_{store_, /*shared=*/true};
  TestReferee two_{store_, /*shared=*/true};
};

INSTANTIATE_TEST_SUITE_P(, RacingOffers, testing::ValuesIn(test::kAllStores),
                         test::kNamedByParameter);

TEST_P(RacingOffers, AnAcceptanceThatLosesToARefusalLiftsNothing) {
  ASSERT_THAT(two_.MakeOffer("g", kUndoOfX), Succeeds());
  Pending<GameStatus> accepted = Hold(&Referee::AnswerOffer, kUndoOfX, true);
  ASSERT_THAT(two_.AnswerOffer("g", kUndoOfX, false), Succeeds());
  one_.store().Release(kCommits);
  EXPECT_THAT(accepted.Wait(), IsRefused("NO_SUCH_OFFER"));
  EXPECT_EQ(StatusOnOne().move_count, 1);
}

TEST_P(RacingOffers, AnAcceptanceThatLosesToAMoveDrawsNothing) {
  ASSERT_THAT(two_.MakeOffer("g", kDrawOfO), Succeeds());
  Pending<GameStatus> accepted = Hold(&Referee::AnswerOffer, kDrawOfO, true);
  ASSERT_THAT(two_.Play("g", {{1, 1}, O}), Succeeds());
  one_.store().Release(kCommits);
  EXPECT_THAT(accepted.Wait(), IsRefused("MOVE_NUMBER_CONFLICT"));
  EXPECT_FALSE(StatusOnOne().over());
}

TEST_P(RacingOffers, OfTwoOffersOneIsOpen) {
  Pending<GameStatus> later = Hold(&Referee::MakeOffer, kUndoOfX);
  ASSERT_THAT(two_.MakeOffer("g", kDrawOfO), Succeeds());
  one_.store().Release(kCommits);
  EXPECT_THAT(later.Wait(), IsRefused("OFFER_PENDING"));
  EXPECT_EQ(StatusOnOne().offer, (OpenOffer{O, OfferKind::kDraw}));
}

TEST_P(RacingOffers, AnAcceptanceWhoseOutcomeIsUnknownLiftsOnce) {
  ASSERT_THAT(two_.MakeOffer("g", kUndoOfX), Succeeds());
  for (const FaultyStore::Fate fate : {kFails, kCommitsButReportsFailure}) {
    Pending<GameStatus> accepted = Hold(&Referee::AnswerOffer, kUndoOfX, true);
    one_.store().Release(fate);
    EXPECT_THAT(accepted.Wait(), IsRefused("STORE_UNAVAILABLE"));
    EXPECT_EQ(StatusOnOne().offer.has_value(), fate == kFails);
  }
  ASSERT_THAT(two_.Play("g", {{2, 2}, X}), Succeeds());
  EXPECT_EQ(one_.AnswerOffer("g", kUndoOfX, true).value().move_count, 2);
  EXPECT_EQ(StatusOnOne().taken_back, 1);
}

TEST_P(RacingOffers, AWatcherSeesAnOfferOnlyOnceItIsCommitted) {
  const std::unique_ptr<Watch> watch = one_.StartWatch("g").value();
  ASSERT_TRUE(watch->Next().value());
  Pending<GameStatus> made = Hold(&Referee::MakeOffer, kDrawOfO);
  EXPECT_FALSE(watch->Next().value());
  one_.store().Release(kCommits);
  ASSERT_THAT(made.Wait(), Succeeds());
  EXPECT_EQ(one_.wakes(), 1);
  EXPECT_EQ(watch->Next().value().value().status.offer, (OpenOffer{O, OfferKind::kDraw}));
}

}  // namespace
}  // namespace tictactoe::service
