#include "service/base/refusal.h"

#include <gtest/gtest.h>

namespace tictactoe::service {
namespace {

TEST(Refusal, OnlyARefusalHasAReason) {
  const absl::Status refusal = Refusal(reason::kGameOver, "it is a draw");
  EXPECT_EQ(ReasonOf(refusal), "GAME_OVER");
  EXPECT_TRUE(Is(refusal, reason::kGameOver));
  EXPECT_FALSE(Is(refusal, reason::kNotYourTurn));

  const absl::Status lookalike(refusal.code(), refusal.message());
  EXPECT_EQ(ReasonOf(lookalike), "");
  EXPECT_FALSE(Is(lookalike, reason::kGameOver));
}

}  // namespace
}  // namespace tictactoe::service
