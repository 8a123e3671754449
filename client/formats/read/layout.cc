#include "client/formats/read/layout.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "client/formats/notation/moves.h"
#include "client/formats/read/native.h"

namespace tictactoe::formats {
namespace {

using CellSet = std::set<std::pair<int64_t, int64_t>>;

// Whether a line that has ColumnDigits can't be a row and a column instead.
bool CannotBeAMove(absl::string_view line, absl::string_view digits, const StatedRules& rules) {
  if (!rules.gravity && absl::StrContains(digits, '0')) return false;
  const absl::string_view first = TakeWord(line), score = TakeWord(line);
  if (score.empty()) return digits.size() > (rules.gravity ? 1 : 2);
  if (digits.size() >= kMoreThanAMove) return true;
  return rules.gravity && first.size() > 1 &&
         ParseInteger(0, "", first).value_or(0) > SizeOf(rules).rows;
}

// Whether the last mark completes a line, if the sides took turns.
bool EndsInAWin(const std::vector<Move>& marks, int win_length) {
  CellSet own;
  for (size_t i = (marks.size() - 1) % 2; i < marks.size(); i += 2)
    own.emplace(marks[i].row, marks[i].col);
  const auto run = [&](int64_t down, int64_t right) {
    int length = 0;
    while (own.contains(
        {marks.back().row + (length + 1) * down, marks.back().col + (length + 1) * right}))
      ++length;
    return length;
  };
  return std::ranges::any_of(std::array<std::pair<int, int>, 4>{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}},
                             [&](auto step) {
                               const auto [down, right] = step;
                               return run(down, right) + 1 + run(-down, -right) >= win_length;
                             });
}

// Gathers what shows that lines of moves can't be one game that has been wrapped.
class ListsOfMoves {
 public:
  void Add(const std::vector<Move>& marks, bool is_numbered_one, const StatedRules& rules) {
    goes_on_after_the_end_ |= has_ended_;
    has_ended_ = EndsInAWin(marks, WinLengthOf(rules));
    ++(marks.size() > 2 ? long_lines_ : short_lines_);
    for (const Move& mark : marks) repeats_ += taken_.contains({mark.row, mark.col});
    starts_again_ |= first_ && (first_ == marks.front() || is_numbered_one);
    if (!first_) first_ = marks.front();
    for (const Move& mark : marks) taken_.emplace(mark.row, mark.col);
  }

  // One cell that comes twice is more likely a mistake in one game.
  bool AreGames() const {
    return long_lines_ > short_lines_ && (goes_on_after_the_end_ || starts_again_ || repeats_ > 1);
  }

 private:
  int long_lines_ = 0;
  int short_lines_ = 0;
  bool has_ended_ = false;
  bool goes_on_after_the_end_ = false;
  std::optional<Move> first_;
  bool starts_again_ = false;
  CellSet taken_;
  int repeats_ = 0;
};

}  // namespace

Layout LayoutOf(absl::string_view text, const StatedRules& rules) {
  StatedRules in_force = rules;
  ListsOfMoves lists;
  bool has_moves = false, may_be_games = true;
  for (Lines lines(text); lines.Next();) {
    absl::string_view statement = WithoutComment(lines.text());
    if (statement.empty()) continue;
    const std::string digits = ColumnDigits(statement);
    if (!digits.empty() && CannotBeAMove(statement, digits, in_force)) return Layout::kColumnsALine;
    std::vector<Record> line(1);
    // Mistakes are reported when the file is read.
    if (!ReadNativeLine(1, statement, line).ok()) continue;
    const std::vector<Move> marks = MarksOf(line[0]);
    if (!marks.empty()) {
      has_moves = true;
      if (may_be_games) lists.Add(marks, TakeMoveNumber(statement) == 1, in_force);
      continue;
    }
    line[0].rules.opening.reset();
    in_force = Overlay(in_force, line[0].rules);
    // A script that parts its games, or takes moves back, says for itself how its lines belong.
    const absl::string_view word = FirstWord(statement);
    may_be_games &= !has_moves || !(IsAmong(word, "size undo") || absl::StartsWith(word, "---"));
  }
  return may_be_games && lists.AreGames() ? Layout::kCellsALine : Layout::kMovesALine;
}

std::string ColumnDigits(absl::string_view line) {
  const std::vector<absl::string_view> numbers = BareNumbers(line);
  const auto is_digit = [](absl::string_view number) { return number.size() == 1; };
  if (numbers.size() >= kMoreThanAMove && std::ranges::all_of(numbers, is_digit))
    return absl::StrJoin(numbers, "");
  const absl::string_view digits = TakeWord(line), score = TakeWord(line);
  const bool fits =
      IsDigits(digits) && (score.empty() || IsInteger(score)) && FirstWord(line).empty();
  return fits ? std::string(digits) : "";
}

}  // namespace tictactoe::formats
