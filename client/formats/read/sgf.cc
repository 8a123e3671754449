// What the properties of an SGF game mean.

#include "client/formats/read/readers.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/moves.h"
#include "client/formats/notation/result.h"
#include "client/formats/notation/rules.h"
#include "client/formats/read/sgf_syntax.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr int kLetters = 26;

// A backslash makes the next character plain, and joins a line to the next.
std::string Unescaped(absl::string_view typed) {
  return absl::StrReplaceAll(
      typed,
      {{"\\\\", "\\"}, {"\\\r\n", ""}, {"\\\n", ""}, {"\\", ""}, {"\r\n", " "}, {"\n", " "}});
}

// In the wrong character set, a letter can take in the ] after it, and so the next property.
bool HasSwallowedProperty(absl::string_view typed) {
  const size_t open = typed.rfind('[');
  return open != typed.npos && open > 0 && absl::ascii_isupper(typed[open - 1]) &&
         typed.find(']', open) == typed.npos;
}

void ReadRuleName(int line, absl::string_view value, StatedRules& rules, Reading& reading) {
  const std::string name = Plain(value);
  // The numbers are those of the Gomocup protocol.
  if (absl::StrContains(name, "renju") ||
      IsAmong(name, "4 rif yamaguchi soosyrv soosyrv8 taraguchi taraguchi10")) {
    rules.renju = true;
  } else if (absl::StrContains(name, "standard") || absl::StrContains(name, "exact") ||
             name == "1") {
    rules.exact_length = true;
  } else if (!name.empty() && !absl::StrContains(name, "free") && !IsAmong(name, "0 gomoku")) {
    reading.Warn(line, "the rule ", Quote(value), " is not known here, so five or more win");
  }
}

// The rules, the players and the date.
absl::Status ReadAboutGame(const SgfProperty& property, Record& game, Reading& reading) {
  const auto& [name, typed, line] = property;
  if (HasSwallowedProperty(typed)) {
    reading.Warn(line, "the value of ", name, " seems to run on into the next property, which may ",
                 "be a move; if the file isn't UTF-8, name its character set, as in CA[Shift_JIS]");
  }
  if (name == "PB" || name == "PW") {
    ASSIGN_OR_RETURN(game.players[name == "PW"], reading.Verbatim(line, Trim(Unescaped(typed))));
  }
  if (!IsAmong(name, "GM RU DT SZ")) return absl::OkStatus();
  const std::string value = reading.Normalized(line, Unescaped(typed));
  if (name == "GM" && value != "4")
    return NoGameAt(line, " of gomoku or renju, which is GM[4], but one of GM ", Quote(value));
  if (name == "RU") ReadRuleName(line, value, game.rules, reading);
  if (name == "DT") game.date = value;
  if (name != "SZ") return absl::OkStatus();
  ASSIGN_OR_RETURN(const BoardSize size, ParseSize(line, absl::StrReplaceAll(value, {{":", "x"}})));
  game.rules.size = {.rows = size.cols, .cols = size.rows};
  return absl::OkStatus();
}

void ReadResult(int line, const std::string& value, Record& game, Reading& reading) {
  if (IsUnknownResult(value)) return;
  const auto [outcome, reason] = ParseResult(value == "0" ? "draw" : value, game.players);
  if (!outcome)
    return reading.Warn(line, "the result ", Quote(value),
                        " couldn't be read, so it was not checked");
  game.result = Result{*outcome, reason, line};
  game.note = absl::StrCat(value, game.note.empty() ? "" : ": ", game.note);
}

// A column and a row from the top left, each `a` to `z` and then `A` to `Z`.
absl::StatusOr<Move> ParsePoint(int line, absl::string_view point, BoardSize size) {
  const bool small = std::max(size.rows, size.cols) <= kLetters;
  if (point.empty() || (point == "tt" && std::max(size.rows, size.cols) < 20))
    return ErrorAt(line, "this is a pass, which the referee doesn't allow");
  if (const std::optional<Move> cell = LetteredCell(point)) return *cell;
  if (point.size() != 2 || !std::ranges::all_of(point, absl::ascii_isalpha))
    return ErrorAt(line, Quote(point), " is not a point such as hh");
  const auto index = [&](char letter) {
    return absl::ascii_tolower(letter) - 'a' +
           (absl::ascii_isupper(letter) && !small ? kLetters : 0);
  };
  return Move{index(point[1]), index(point[0])};
}

// Stones that are set up, Black's and White's.
using SetUp = std::array<std::vector<Step>, 2>;

// `aa:bc` is the rectangle that has those corners.
absl::Status AddStones(int line, absl::string_view points, int player, BoardSize size,
                       SetUp& set_up) {
  const std::pair<absl::string_view, absl::string_view> corners =
      absl::StrSplit(points, absl::MaxSplits(':', 1));
  ASSIGN_OR_RETURN(const Move first, ParsePoint(line, corners.first, size));
  ASSIGN_OR_RETURN(const Move last,
                   corners.second.empty() ? first : ParsePoint(line, corners.second, size));
  std::vector<Step>& stones = set_up[player - 1];
  for (int row = std::min(first.row, last.row); row <= std::max(first.row, last.row); ++row) {
    for (int col = std::min(first.col, last.col); col <= std::max(first.col, last.col); ++col) {
      if (std::ssize(stones) > int64_t{2 * kLetters} * 2 * kLetters || row == INT32_MAX)
        return ErrorAt(line, "more stones are set up than a board has points");
      stones.push_back({Move{row, col, player, first.form}, line});
    }
  }
  return absl::OkStatus();
}

// They have no order, so the sides take turns to place them, and `next` is then to move. 0: either.
absl::Status PlaySetUp(const SetUp& stones, int next, Record& game) {
  const int64_t lead = std::ssize(stones[0]) - std::ssize(stones[1]);
  const int opener = lead == 0 ? std::max(next, 1) : lead > 0 ? 1 : 2;
  if (std::abs(lead) > 1 || (lead != 0 && next == opener)) {
    return ErrorAt(game.line, "the stones that are set up, ", stones[0].size(), " black and ",
                   stones[1].size(), " white, can't have been played in turn",
                   next == 0   ? ""
                   : next == 1 ? " with Black to move"
                               : " with White to move");
  }
  std::vector<Step> steps;
  for (size_t i = 0; i < stones[0].size() + stones[1].size(); ++i)
    steps.push_back(stones[(opener - 1 + i) % 2][i / 2]);
  game.steps.insert(game.steps.begin(), steps.begin(), steps.end());
  return absl::OkStatus();
}

absl::Status ReadGame(const std::vector<SgfProperty>& properties, Record& game, Reading& reading) {
  for (const SgfProperty& property : properties) {
    RETURN_IF_ERROR(ReadAboutGame(property, game, reading));
    if (property.name == "GC") game.note = Unescaped(property.typed);
  }
  const BoardSize size =
      game.rules.size.value_or(reading.options.rules.size.value_or(BoardSize{15, 15}));
  SetUp set_up;
  int next = 0;
  for (const auto& [name, typed, line] : properties) {
    if (!IsAmong(name, "B W AB AW AE PL RE")) continue;
    const std::string value = reading.Normalized(line, typed);
    const int player = name.ends_with('B') ? 1 : 2;
    if (name == "RE") {
      if (!game.result) ReadResult(line, value, game, reading);
    } else if (name == "PL") {
      if (game.steps.empty()) next = SideNamed(value).value_or(0);
    } else if (name.size() == 1) {
      ASSIGN_OR_RETURN(Move move, ParsePoint(line, value, size));
      move.player = player;
      if (game.steps.empty()) next = player;
      game.steps.push_back({move, line});
    } else if (name == "AE" || !game.steps.empty()) {
      return ErrorAt(line, name, " edits the board during the game, which the referee can't");
    } else {
      RETURN_IF_ERROR(AddStones(line, value, player, size, set_up));
    }
  }
  if (!game.result) game.note.clear();
  return PlaySetUp(set_up, next, game);
}

}  // namespace

Records ReadSgf(absl::string_view typed, Reading& reading) {
  std::vector<Record> games;
  absl::Status other_game;
  const auto read_game = [&](int line, const std::vector<SgfProperty>& properties) {
    Record game{.line = line, .origin = Record::Origin::kKnown};
    absl::Status read = ReadGame(properties, game, reading);
    if (read.ok()) return reading.CheckSize(games.emplace_back(std::move(game)));
    if (!absl::IsNotFound(read)) return read;
    other_game = read;
    reading.Warn(line, "this game was skipped, as it is neither gomoku nor renju");
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ForEachSgfGame(typed, reading, read_game));
  if (games.empty()) RETURN_IF_ERROR(other_game);
  return games;
}

}  // namespace tictactoe::formats
