// A file is games in round brackets. A game is nodes, each a `;` and properties such as `B[hh]`,
// and then any variations in brackets of their own. The first variation is the main line.

#include "client/formats/read/readers.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/moves.h"
#include "client/formats/notation/result.h"
#include "client/formats/notation/rules.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// Some programs put each move in a variation of its own.
constexpr int kMaxVariationDepth = 10'000;
constexpr int kLetters = 26;

struct Property {
  std::string name;
  absl::string_view typed;  // One with several values is given once for each.
  int line = 0;
};

class Scanner {
 public:
  explicit Scanner(absl::string_view text) : rest_(text) {}

  // Skips whatever stands between games.
  bool FindGame(Reading& reading) {
    for (bool warned = false;
         !rest_.empty() && !(rest_.front() == '(' && IsSgf(Normalize(rest_.substr(0, 100))));
         SkipCharacter()) {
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
      const absl::string_view character = SkipCharacter();
      const char sign = character.front();
      if (sign == '[' && !name.empty()) {
        const std::optional<absl::string_view> value = TakeValue();
        if (!value) return ErrorAt(line, "the value of ", Quote(name), " has no ]");
        if (on_main_line) properties.push_back({name, *value, line});
      } else if (sign == '(' || sign == ')' || sign == ';') {
        name.clear();
        depth += (sign == '(') - (sign == ')');
        on_main_line &= sign != ')';
        if (depth == 0) return properties;
        if (depth > kMaxVariationDepth)
          return ErrorAt(line, "variations nest more than 10,000 deep");
      } else if (!Trim(Normalize(character)).empty()) {
        return ErrorAt(line, "expected a property such as B[hh], not ",
                       Quote(absl::StrCat(character, TakeUntil(rest_, "\r\n"))));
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

  absl::string_view SkipCharacter() {
    return Skip(absl::StartsWith(rest_, "\r\n") ? 2 : CharacterAt(rest_).size());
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
absl::Status ReadAboutGame(const Property& property, Record& game, Reading& reading) {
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

absl::Status ReadGame(const std::vector<Property>& properties, Record& game, Reading& reading) {
  for (const Property& property : properties) {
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

bool IsSgf(absl::string_view text) {
  text = Trim(text);
  if (!absl::ConsumePrefix(&text, "(") || !absl::ConsumePrefix(&(text = Trim(text)), ";"))
    return false;
  text = Trim(text);
  return !text.empty() && (absl::ascii_isalpha(text[0]) || text[0] == ';' || text[0] == '(');
}

absl::StatusOr<std::string> SgfCharset(absl::string_view bytes) {
  std::string charset;
  if (!IsSgf(bytes) || std::ranges::all_of(bytes, absl::ascii_isascii)) return "UTF-8";
  // CA is a property of a game's first node, so another property or the node's `;` is before it.
  for (size_t at = 0; (at = bytes.find("CA[", at)) != bytes.npos;) {
    const bool is_property = absl::StrContains("];\r\n\t ", bytes[at - 1]);
    absl::string_view rest = bytes.substr(at += 3, 40);
    const absl::string_view name = Trim(TakeUntil(rest, "]"));
    if (!is_property || name.empty()) continue;
    if (!charset.empty() && Plain(name) != Plain(charset)) {
      return ErrorAt(1 + CountLineEnds(bytes.substr(0, at)), "this game is in ", Quote(name),
                     " and an earlier one in ", Quote(charset), "; put them in separate files");
    }
    charset = std::string(name);
  }
  return charset.empty() ? "UTF-8" : charset;
}

Records ReadSgf(absl::string_view typed, Reading& reading) {
  std::vector<Record> games;
  absl::Status other_game;
  for (Scanner scanner(typed); scanner.FindGame(reading);) {
    Record game{.line = scanner.line(), .origin = Record::Origin::kKnown};
    ASSIGN_OR_RETURN(const std::vector<Property> properties, scanner.TakeMainLine());
    const absl::Status read = ReadGame(properties, game, reading);
    if (read.ok()) {
      RETURN_IF_ERROR(reading.CheckSize(game));
      games.push_back(std::move(game));
    } else if (absl::IsNotFound(read)) {
      other_game = read;
      reading.Warn(game.line, "this game was skipped, as it is neither gomoku nor renju");
    } else {
      return read;
    }
  }
  return games.empty() && !other_game.ok() ? Records(other_game) : games;
}

}  // namespace tictactoe::formats
