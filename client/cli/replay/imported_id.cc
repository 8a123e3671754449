#include "client/cli/replay/imported_id.h"

#include <openssl/sha.h>

#include <set>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tictactoe::cli {
namespace {

std::string Sha256(const std::string& text) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

// Each move as its cell and player, and then all that the file says of the last position. So two
// records that agree in this are accepted or refused alike once their moves have been played.
std::string DescribeSteps(const formats::Record& record) {
  const formats::StatedRules& rules = record.rules;
  std::string text;
  int next = rules.turns == formats::Turns::kOFirst ? 2 : 1;
  const auto add = [&](const formats::Move& move) {
    const int player = move.player != 0 ? move.player : next;
    if (rules.turns != formats::Turns::kFree) next = 3 - player;
    absl::StrAppend(&text, rules.gravity ? 0 : RowOf(move, SizeOf(rules).rows), ",", move.col, ",",
                    player, " ");
  };
  for (const formats::Move& cell : rules.opening.value_or(std::vector<formats::Move>())) add(cell);
  if (rules.opening) text += "opening ";
  std::set<formats::Outcome> outcomes;
  const auto add_outcomes = [&] {
    for (const formats::Outcome outcome : std::exchange(outcomes, {}))
      absl::StrAppend(&text, "outcome ", static_cast<int>(outcome), " ");
  };
  for (const formats::Step& step : record.steps) {
    if (const auto* expected = std::get_if<formats::Outcome>(&step.action)) {
      outcomes.insert(*expected);
    } else if (const auto* end = std::get_if<formats::End>(&step.action)) {
      add_outcomes();
      absl::StrAppend(&text, "end ", static_cast<int>(end->kind), " ", end->loser, " ");
    } else if (const auto* move = std::get_if<formats::Move>(&step.action)) {
      outcomes.clear();
      add(*move);
    } else {
      outcomes.clear();
      absl::StrAppend(&text, "undo ", std::get<formats::TakeBack>(step.action).count, " ");
    }
  }
  if (record.result) outcomes.insert(record.result->outcome);
  add_outcomes();
  return text;
}

}  // namespace

std::string FingerprintOf(const formats::Record& record) {
  const formats::StatedRules& rules = record.rules;
  std::string text = absl::StrJoin(
      std::vector<int>{SizeOf(rules).rows, SizeOf(rules).cols, WinLengthOf(rules),
                       rules.exact_length, rules.gravity, rules.renju, rules.illegal_move_loses,
                       rules.turns == formats::Turns::kFree},
      " ");
  for (const std::string& words : {record.players[0], record.players[1], record.date})
    absl::StrAppend(&text, "\n", words.size(), " ", words);
  return Sha256(absl::StrCat(text, "\n", DescribeSteps(record)));
}

std::string ImportedId(const std::string& fingerprint, int place) {
  constexpr size_t kBytes = 12;
  // The letter keeps a spreadsheet from taking the id for a number.
  return "i" + absl::BytesToHexString(Sha256(absl::StrCat(fingerprint, place)).substr(0, kBytes));
}

}  // namespace tictactoe::cli
