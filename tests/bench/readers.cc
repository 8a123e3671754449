// Whether each reader of scripts takes time in proportion to its input.

#include "absl/strings/str_replace.h"
#include "client/formats/read/read.h"
#include "tests/bench/sections.h"
#include "tests/bench/subject.h"

namespace tictactoe::bench {
namespace {

constexpr int kFewMoves = 20'000;

// `move` is repeated between the other two. {n} in it counts up, and {down} down.
struct Layout {
  const char* name;
  const char* start;
  const char* move;
  const char* end;
};

constexpr Layout kLayouts[] = {
    {"native", "", "{n}. X (1, 2) -> 0\n", ""},
    {"cells in one line", "", "h8", ""},
    {"strings of columns", "gravity\n", "4453\n", ""},
    {"table, newest first", "game,move,who,row,col,winner\n", "a,{down},X,1,2,0\n", ""},
    {"table, a game a row", "game,row,col\n", "{n},1,2\n", ""},
    {"LeetCode arrays", "", "[\"TicTacToe\",\"move\"]\n[[3],[0,0,1]]\n[null,0]\n", ""},
    {"LeetCode calls", "TicTacToe(3)\n", "t.move(1, 2, 1); -> Returns 0 ", ""},
    {"Piskvork", "Piskvorky 15x15, 11:11, 0\n", "8,8,0\n", ""},
    {"JSON", "{\"moves\": [", "{\"row\": 1, \"col\": 2}, ", "[0, 0]]}"},
    {"JSON Lines", "", "{\"moves\": [[1, 2]]}\n", ""},
    {"PGN", "[Black \"a\"]\n", "{n}. h8 ", "1-0"},
    {"SGF", "(;GM[4]", ";B[hh]C[a \\] b]", ")"}};

std::string TextOf(const Layout& layout, int moves) {
  std::string text = layout.start;
  for (int n = 1; n <= moves; ++n)
    text += absl::StrReplaceAll(
        layout.move, {{"{n}", std::to_string(n)}, {"{down}", std::to_string(moves - n)}});
  return text + layout.end;
}

}  // namespace

void MeasureReaders(Report& report) {
  for (const Layout& layout : kLayouts) {
    const std::string name = std::string("reading ") + layout.name;
    const std::pair<std::string, std::string> sizes[] = {
        {name + ", 20,000: ms", TextOf(layout, kFewMoves)},
        {name + ", 200,000: ms", TextOf(layout, 10 * kFewMoves)}};
    for (int round = 0; round < kRounds; ++round) {
      for (const auto& [figure, text] : sizes) {
        const Stopwatch::time_point start = Stopwatch::now();
        const absl::StatusOr<formats::Contents> script = formats::ReadFile("", text);
        report.Add(figure, 1e3 * SecondsSince(start));
        Require(script.ok() && script->games.size() * script->games[0].steps.size() >= kFewMoves,
                figure + " lost moves");
      }
    }
    report.AddRatio(name + ": 200,000 / 20,000", sizes[1].first, sizes[0].first);
  }
}

}  // namespace tictactoe::bench
