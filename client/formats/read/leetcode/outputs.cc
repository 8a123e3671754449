#include "client/formats/read/leetcode/outputs.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/formats/notation/words.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

bool Mentions(absl::string_view text, absl::string_view word) {
  return absl::StrContains(absl::AsciiStrToLower(text), word);
}

// Whether the first item is what some language prints for the constructor.
bool StartsWithNull(List list) {
  const std::string item = absl::AsciiStrToLower(list.TakeItem());
  return item == "null" || item == "none" || item == "nil" || item == "undefined" ||
         item == "constructor";
}

// The list's winners without its spacing and quoting, for comparing.
std::string Winners(List list) {
  if (StartsWithNull(list)) list.TakeItem();
  std::string winners;
  while (list.HasItems()) absl::StrAppend(&winners, list.TakeItem(), ",");
  return winners;
}

}  // namespace

bool IsLabelledOutputs(const List& list) {
  return StartsWithNull(list) && !IsInSentence(list) &&
         (Mentions(LabelOf(list), "expect") || Mentions(LabelOf(list), "output"));
}

Outputs::Rank Outputs::RankOf(const List& list) const {
  const bool null_first = StartsWithNull(list);
  const int count = list.CountItems();
  if (IsInSentence(list)) {
    const bool fits = null_first && count == move_count_ + 1;
    return fits && !in_explanation_ ? Rank::kInSentence : Rank::kNone;
  }
  // Explanations and code are full of other lists: cells, boards, indexes.
  if (!null_first && (in_explanation_ || count < 2)) return Rank::kNone;
  const absl::string_view label = LabelOf(list);
  if (Mentions(label, "expect")) return Rank::kExpected;
  if (Mentions(label, "output")) return Rank::kOutput;
  if (in_explanation_) return Rank::kNone;
  const bool follows_input = first_ && Trim(list.before, "], \t\n").empty();
  return null_first || follows_input ? Rank::kUnlabelled : Rank::kNone;
}

void Outputs::Consider(const List& list) {
  in_explanation_ |= Mentions(list.before, "explanation");
  const Rank rank = RankOf(list);
  first_ = false;
  if (rank > best_rank_) {
    best_rank_ = rank;
    best_ = list;
    best_winners_ = Winners(list);
    rival_line_.reset();
  } else if (rank == best_rank_ && rank != Rank::kNone && Winners(list) != best_winners_) {
    rival_line_ = list.line;
  }
}

absl::Status Outputs::AddExpectations(Record& game) const {
  if (best_rank_ == Rank::kNone) return absl::OkStatus();
  if (rival_line_) {
    return ErrorAt(*rival_line_, "these outputs differ from those on line ", best_.line,
                   "; label the right ones Expected");
  }
  List outputs = best_;
  if (!outputs.closed) return ErrorAt(outputs.line, "the array of outputs has no ]");
  const int count = outputs.CountItems();
  if (count == move_count_ + 1) {
    outputs.TakeItem();  // The constructor's.
  } else if (count != move_count_ || StartsWithNull(outputs)) {
    return ErrorAt(outputs.line, move_count_ + 1, " calls have ", count, " outputs");
  }
  std::vector<Step> steps;
  for (const Step& move : game.steps) {
    const absl::string_view item = outputs.TakeItem();
    ASSIGN_OR_RETURN(const int winner, ParseWinner(outputs.line, item));
    steps.push_back(move);
    steps.push_back({WinFor(winner), outputs.line});
  }
  game.steps = std::move(steps);
  return absl::OkStatus();
}

}  // namespace tictactoe::formats
