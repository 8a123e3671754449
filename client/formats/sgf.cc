// A file is games in round brackets. A game is nodes, each a `;` and properties such as `B[hh]`,
// and then any variations in brackets of their own. The first variation is the main line.

#include "client/formats/readers.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// Some programs put each move in a variation of its own.
constexpr int kMaxVariationDepth = 10'000;
constexpr int kLetters = 26;

struct Property {
  std::string name;
  absl::string_view value;  // One with several values is given once for each.
  int line = 0;
};

class Scanner {
 public:
  explicit Scanner(absl::string_view text) : rest_(text) {}

  // Skips whatever stands between games.
  bool FindGame(Reading& reading) {
    for (bool warned = false;
         !rest_.empty() && !IsSgf(rest_.substr(0, rest_.front() == '(' ? 100 : 0)); Skip(1)) {
      if (IsAmong(rest_.substr(0, 2), "B[ W[") && !std::exchange(warned, true))
        reading.Warn(line_, "these moves were skipped, as they are outside any game's brackets");
    }
    return !rest_.empty();
  }

  // The properties of the game that has been found, without those of its other variations.
  absl::StatusOr<std::vector<Property>> TakeMainLine() {
    const int start = line_;
    std::vector<Property> properties;
    std::string name;
    bool on_main_line = true;
    for (int depth = 0; !rest_.empty();) {
      if (absl::ascii_isalpha(rest_.front())) {
        name = TakeName();
        continue;
      }
      const int line = line_;
      const char sign = Skip(1).front();
      if (sign == '[' && !name.empty()) {
        const std::optional<absl::string_view> value = TakeValue();
        if (!value) return ErrorAt(line, "the value of ", Quote(name), " has no ]");
        if (on_main_line) properties.push_back({name, Trim(*value), line});
      } else if (sign == '(' || sign == ')' || sign == ';') {
        name.clear();
        depth += (sign == '(') - (sign == ')');
        on_main_line &= sign != ')';
        if (depth == 0) return properties;
        if (depth > kMaxVariationDepth)
          return ErrorAt(line, "variations nest more than 10,000 deep");
      } else if (!absl::ascii_isspace(sign)) {
        return ErrorAt(line, "expected a property such as B[hh], not ",
                       Quote(absl::StrCat(std::string(1, sign), TakeUntil(rest_, "\n"))));
      }
    }
    return ErrorAt(start, "this game has no closing bracket, so the file may be cut short");
  }

  int line() const { return line_; }

 private:
  absl::string_view Skip(size_t size) {
    const absl::string_view skipped = rest_.substr(0, size);
    rest_.remove_prefix(skipped.size());
    line_ += CountLineEnds(skipped);
    return skipped;
  }

  // In older files only the capitals count, as in `AddBlack`.
  std::string TakeName() {
    std::string name(Skip(std::ranges::find_if_not(rest_, absl::ascii_isalpha) - rest_.begin()));
    if (name.size() > 2) std::erase_if(name, absl::ascii_islower);
    return absl::AsciiStrToUpper(name.substr(0, 3));
  }

  // A backslash makes the next character plain.
  std::optional<absl::string_view> TakeValue() {
    size_t end = 0;
    while (end < rest_.size() && rest_[end] != ']') end += rest_[end] == '\\' ? 2 : 1;
    return end < rest_.size() ? std::optional(Skip(end + 1).substr(0, end)) : std::nullopt;
  }

  absl::string_view rest_;
  int line_ = 1;
};

void ReadRuleName(const Property& property, StatedRules& rules, Reading& reading) {
  const std::string name = Plain(property.value);
  // The numbers are those of the Gomocup protocol.
  if (absl::StrContains(name, "renju") ||
      IsAmong(name, "4 rif yamaguchi soosyrv soosyrv8 taraguchi taraguchi10")) {
    rules.renju = true;
  } else if (absl::StrContains(name, "standard") || absl::StrContains(name, "exact") ||
             name == "1") {
    rules.exact_length = true;
  } else if (!name.empty() && !absl::StrContains(name, "free") && !IsAmong(name, "0 gomoku")) {
    reading.Warn(property.line, "the rule ", Quote(property.value),
                 " is not known here, so five or more win");
  }
}

absl::Status ReadRule(const Property& property, ScriptGame& game, Reading& reading) {
  const auto& [name, value, line] = property;
  if (name == "GM" && value != "4")
    return NoGameAt(line, " of gomoku or renju, which is GM[4], but one of GM ", Quote(value));
  if (name == "RU") ReadRuleName(property, game.rules, reading);
  if (name != "SZ") return absl::OkStatus();
  const absl::StatusOr<BoardSize> size = ParseSize(line, absl::StrReplaceAll(value, {{":", "x"}}));
  if (size.ok()) game.rules.size = {.rows = size->cols, .cols = size->rows};
  return size.status();
}

// A column and a row from the top left, each `a` to `z` and then `A` to `Z`.
absl::StatusOr<Step> ReadPoint(const Property& property, BoardSize size) {
  const absl::string_view point = property.value;
  const int player = property.name.ends_with('B') ? 1 : 2;
  const bool small = std::max(size.rows, size.cols) <= kLetters;
  if (point.empty() || (point == "tt" && std::max(size.rows, size.cols) < 20))
    return ErrorAt(property.line, "this is a pass, which the referee doesn't allow");
  if (std::optional<Move> cell = LetteredCell(point))
    return Step{Move{cell->row, cell->col, player, cell->form}, property.line};
  if (point.size() != 2 || !std::ranges::all_of(point, absl::ascii_isalpha))
    return ErrorAt(property.line, Quote(point), " is not a point such as hh");
  const auto index = [&](char letter) {
    return absl::ascii_tolower(letter) - 'a' +
           (absl::ascii_isupper(letter) && !small ? kLetters : 0);
  };
  return Step{Move{index(point[1]), index(point[0]), player}, property.line};
}

// Stones that are set up have no order, so the sides take turns to place them.
absl::Status PlaySetUp(const std::array<std::vector<Step>, 2>& stones, ScriptGame& game) {
  const auto& [black, white] = stones;
  if (black.size() != white.size() && black.size() != white.size() + 1)
    return ErrorAt(game.line, "the stones that are set up, ", black.size(), " black and ",
                   white.size(), " white, can't have been played in turn");
  std::vector<Step> steps;
  for (size_t i = 0; i < black.size() + white.size(); ++i) steps.push_back(stones[i % 2][i / 2]);
  game.steps.insert(game.steps.begin(), steps.begin(), steps.end());
  return absl::OkStatus();
}

absl::Status ReadGame(const std::vector<Property>& properties, ScriptGame& game, Reading& reading) {
  for (const Property& property : properties) {
    RETURN_IF_ERROR(ReadRule(property, game, reading));
  }
  std::array<std::vector<Step>, 2> set_up;
  std::optional<Step> result;
  for (const Property& property : properties) {
    const auto& [name, value, line] = property;
    if (name == "RE" && IsAmong(value.substr(0, 2), "B+ W+ B W"))
      result = {ExpectWinner{SideNamed(value.substr(0, 1)).value_or(0), /*only_if_over=*/true},
                line};
    if (name == "RE" && IsAmong(value, "0 draw"))
      result = {ExpectWinner{0, /*only_if_over=*/true}, line};
    const bool sets_up = name == "AB" || name == "AW";
    if (name == "AE" || (sets_up && !game.steps.empty()))
      return ErrorAt(line, name, " edits the board during the game, which the referee can't");
    if (name != "B" && name != "W" && !sets_up) continue;
    ASSIGN_OR_RETURN(const Step move,
                     ReadPoint(property, game.rules.size.value_or(BoardSize{15, 15})));
    (sets_up ? set_up[name == "AW"] : game.steps).push_back(move);
  }
  if (result) game.steps.push_back(*result);
  return PlaySetUp(set_up, game);
}

}  // namespace

bool IsSgf(absl::string_view text) {
  text = Trim(text);
  if (!absl::ConsumePrefix(&text, "(") || !absl::ConsumePrefix(&(text = Trim(text)), ";"))
    return false;
  text = Trim(text);
  return !text.empty() && (absl::ascii_isalpha(text[0]) || text[0] == ';' || text[0] == '(');
}

Games ReadSgf(absl::string_view text, Reading& reading) {
  std::vector<ScriptGame> games;
  absl::Status other_game;
  for (Scanner scanner(text); scanner.FindGame(reading);) {
    ScriptGame game{.default_rules = {.size = {{15, 15}}, .win_length = 5},
                    .line = scanner.line(),
                    .origin = ScriptGame::Origin::kKnown};
    const absl::StatusOr<std::vector<Property>> properties = scanner.TakeMainLine();
    const absl::Status read =
        properties.ok() ? ReadGame(*properties, game, reading) : properties.status();
    if (read.ok())
      games.push_back(std::move(game));
    else if (!absl::IsNotFound(read))
      return read;
    else {
      other_game = read;
      reading.Warn(game.line, "this game was skipped, as it is neither gomoku nor renju");
    }
  }
  return games.empty() && !other_game.ok() ? Games(other_game) : games;
}

}  // namespace tictactoe::formats
