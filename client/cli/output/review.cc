#include "client/cli/output/review.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/output/notation.h"
#include "client/cli/output/wording.h"

namespace tictactoe::cli {
namespace {

// "X wins", with best play after the move. Empty if that is not known.
std::string DescribeOutcomeAfter(const v1::ReviewedMove& move) {
  if (move.after() == v1::OUTCOME_UNSPECIFIED) return "";
  if (move.after() == v1::OUTCOME_DRAW) return "draw";
  return MarkOf(move.after() == v1::OUTCOME_WIN ? move.player() : 3 - move.player()) + " wins";
}

const char* DescribeMistake(const v1::ReviewedMove& move) {
  const bool had_win = move.before() == v1::OUTCOME_WIN;
  if (IsProved(move)) return had_win ? "Mistake: threw away a win." : "Mistake: threw away a draw.";
  return had_win ? "Possible mistake: passed up a forced win."
                 : "Possible mistake: allowed a forced win.";
}

std::string MovesWithOutcomes(const v1::Rules& rules, const v1::ReviewGameResponse& review,
                              const Terminal& terminal) {
  const auto name_of = [&](const v1::Cell& cell) {
    return CellName(rules, cell.row(), cell.col());
  };
  int cell_width = 0;
  for (const v1::ReviewedMove& move : review.moves())
    cell_width = std::max(cell_width, static_cast<int>(name_of(move.cell()).size()));

  std::string text = absl::StrFormat("      %-*s  With best play\n", cell_width + 2, "Move");
  for (const v1::ReviewedMove& move : review.moves()) {
    const std::string line =
        absl::StrFormat("%4d. %s %-*s  %-6s  ", move.move_number(), MarkOf(move.player()),
                        cell_width, name_of(move.cell()), DescribeOutcomeAfter(move));
    if (!move.has_better()) {
      absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
      continue;
    }
    const std::string mistake = line + DescribeMistake(move);
    const std::string better = "Better: " + name_of(move.better());
    const bool fits = std::ssize(mistake) + std::ssize(better) < terminal.width;
    const std::string gap = fits ? " " : "\n" + std::string(line.size(), ' ');
    const Colour colour = IsProved(move) ? Colour::kRed : Colour::kYellow;
    absl::StrAppend(&text, Paint(terminal, colour, absl::StrCat(mistake, gap, better)), "\n");
  }
  return text;
}

}  // namespace

std::string DescribeReview(const v1::Game& game, const v1::ReviewGameResponse& review,
                           const Terminal& terminal) {
  if (review.moves().empty()) return Heading(game) + "\nThere is no move to review.\n";
  std::string text =
      absl::StrCat(Heading(game), "\n\n", MovesWithOutcomes(game.rules(), review, terminal), "\n",
                   Describe(game.status()), ".\n");
  if (const std::string lost = DescribeLosingMove(game, review); !lost.empty())
    absl::StrAppend(&text, lost, ".\n");
  if (std::ranges::none_of(review.moves(), &v1::ReviewedMove::has_better))
    absl::StrAppend(&text, "No mistake was found.\n");
  if (std::ranges::count(review.moves(), v1::OUTCOME_UNSPECIFIED, &v1::ReviewedMove::after) > 0)
    absl::StrAppend(&text, "Where no outcome is shown, the search could prove none.\n");
  return text;
}

std::string DescribeLosingMove(const v1::Game& game, const v1::ReviewGameResponse& review) {
  if (game.status().winner() == 0) return "";
  const int loser = 3 - game.status().winner();
  const auto last_mistake =
      std::find_if(review.moves().rbegin(), review.moves().rend(),
                   [](const v1::ReviewedMove& move) { return move.has_better(); });
  if (last_mistake == review.moves().rend() || last_mistake->player() != loser ||
      last_mistake->after() != v1::OUTCOME_LOSS) {
    return "";
  }
  return absl::StrCat(game.players().empty() ? MarkOf(loser) : Printable(game.players(loser - 1)),
                      IsProved(*last_mistake) ? " lost it at move " : " had lost it by move ",
                      last_mistake->move_number());
}

}  // namespace tictactoe::cli
