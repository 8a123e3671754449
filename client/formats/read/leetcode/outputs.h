#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "client/formats/read/leetcode/pasted_lists.h"
#include "client/formats/record.h"

namespace tictactoe::formats {

// Whether the list is plainly an array of outputs, wherever it stands.
bool IsLabelledOutputs(const List& list);

// Picks the array of outputs among the lists that follow a LeetCode example's input.
class Outputs {
 public:
  explicit Outputs(int move_count) : move_count_(move_count) {}

  // Takes each list up to the next example, in order.
  void Consider(const List& list);

  // Puts an expectation after each move of `game`, if there was an array of outputs.
  absl::Status AddExpectations(Record& game) const;

 private:
  // How plainly a list is presented as the right answer.
  enum class Rank { kNone, kInSentence, kUnlabelled, kOutput, kExpected };

  Rank RankOf(const List& list) const;

  int move_count_;
  bool first_ = true;
  bool in_explanation_ = false;
  Rank best_rank_ = Rank::kNone;
  List best_;
  std::string best_winners_;
  std::optional<int> rival_line_;  // Of a different list with the same rank.
};

}  // namespace tictactoe::formats
