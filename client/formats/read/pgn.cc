#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/result.h"
#include "client/formats/notation/words.h"
#include "client/formats/read/readers.h"
#include "client/formats/rows/games.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

struct Tag {
  absl::string_view name;
  absl::string_view value;  // With its escapes.
};

// Removes `[Name "value"]` from the start of a line.
std::optional<Tag> TakeTag(absl::string_view& line) {
  absl::string_view rest = Trim(line);
  if (!absl::ConsumePrefix(&rest, "[")) return std::nullopt;
  const absl::string_view name = Trim(TakeUntil(rest, "\",]"));
  const size_t end = rest.find("\"]", 1);
  if (name.empty() || !absl::ascii_isalpha(name[0]) || !absl::StartsWith(rest, "\"") ||
      end == rest.npos) {
    return std::nullopt;
  }
  line = rest.substr(end + 2);
  return Tag{name, rest.substr(1, end - 1)};
}

class PgnReader {
 public:
  explicit PgnReader(Reading& reading) : reading_(reading) {}

  void ReadLine(int line, absl::string_view typed) {
    const std::string normalized = Normalize(typed);
    // Names stay as they were typed, unless the tags' own quotes are curly.
    if (absl::string_view copy = typed; !TakeTag(copy)) typed = normalized;
    while (const std::optional<Tag> tag = has_open_bracket() ? std::nullopt : TakeTag(typed)) {
      const std::string name = Normalize(tag->name);
      // A game may have no moves, and then only a tag that comes again shows the next.
      if (has_moves_ || game_ == kNoRow || !Named(name, line).Get(game_).text.empty())
        StartGame(line);
      const std::string value = absl::StrReplaceAll(tag->value, {{"\\\\", "\\"}, {"\\\"", "\""}});
      // These stand for a value that isn't known.
      if (!Trim(value, "?.-").empty()) Named(name, line).Set(game_, {value, line});
    }
    const std::string spaced = absl::StrReplaceAll(
        Normalize(typed), {{"{", " { "}, {"}", " } "}, {"(", " ( "}, {")", " ) "}, {";", " ; "}});
    for (const absl::string_view word :
         absl::StrSplit(spaced, absl::ByAnyChar(" \t\n"), absl::SkipEmpty())) {
      if (in_comment_ || word == "{") {
        in_comment_ = word != "}";
      } else if (word == ";") {
        break;  // The rest of the line is a comment.
      } else if (word == "(" || (word == ")" && open_variations_ > 0)) {
        open_variations_ += word == "(" ? 1 : -1;
      } else if (open_variations_ == 0) {
        ReadWord(line, word);
      }
    }
  }

  const Rows& rows() const { return rows_; }
  bool has_open_bracket() const { return in_comment_ || open_variations_ > 0; }

 private:
  Column& Named(absl::string_view name, int line) {
    return rows_.ColumnNamed(name, line, /*beside_moves=*/true);
  }

  void StartGame(int line) {
    game_ = rows_.Add(Rows::Kind::kGame, line);
    has_moves_ = has_score_ = false;
  }

  void ReadWord(int line, absl::string_view word) {
    if (has_score_ || game_ == kNoRow) StartGame(line);
    has_moves_ = true;
    if (const absl::string_view score = TakeScore(word); !score.empty()) {
      has_score_ = true;
      Named("outcome", line).Set(game_, {score, line});
      return;
    }
    // A move's number, as in `3.` or `3.h8`.
    if (absl::string_view rest = word; !TakeDigits(rest).empty() && absl::StartsWith(rest, "."))
      word = Trim(rest, ".");
    if (word.empty() || word == "--") return;
    if (IsAmong(word, "black white")) {
      return reading_.Warn(1, "choices of colour after an opening were skipped, and the tags ",
                           "Black and White were taken to name who played each");
    }
    rows_.ColumnNamed("cell", line).Set(rows_.Add(Rows::Kind::kMove, line, game_), {word, line});
  }

  Reading& reading_;
  Rows rows_;
  Row game_ = kNoRow;
  bool has_moves_ = false;
  bool has_score_ = false;
  bool in_comment_ = false;
  int open_variations_ = 0;
};

}  // namespace

bool IsPgn(absl::string_view text) {
  Lines lines(text);
  absl::string_view first = lines.Next() ? lines.text() : "";
  return TakeTag(first).has_value();
}

Records ReadPgn(absl::string_view typed, Reading& reading) {
  PgnReader reader(reading);
  Lines lines(typed);
  while (lines.Next()) {
    if (!absl::StartsWith(lines.text(), "[")) reading.WarnIfUndecoded(lines.number(), lines.text());
    reader.ReadLine(lines.number(), lines.text());
  }
  if (reader.has_open_bracket())
    return ErrorAt(lines.number(), "a comment or a variation has no closing bracket");
  Names names(reading.options);
  ASSIGN_OR_RETURN(std::vector<Record> games, GamesOf(reader.rows(), {}, names, reading));
  for (Record& game : games) {
    if (game.result) game.result->is_expectation = false;
  }
  return games;
}

}  // namespace tictactoe::formats
