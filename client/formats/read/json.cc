#include <algorithm>

#include "client/formats/notation/moves.h"
#include "client/formats/read/json_value.h"
#include "client/formats/read/native.h"
#include "client/formats/read/readers.h"
#include "client/formats/rows/games.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

using enum JsonValue::Kind;

// This bounds the bytes that paths take.
constexpr size_t kLongestPath = 200;

// The scalars of an array, with spaces between. A cell's row comes before its column.
std::string Flattened(const JsonValue& value) {
  if (value.is_scalar()) return value.text.empty() ? "null" : value.text;
  std::string rows, rest;
  for (const JsonValue& item : value.items)
    absl::StrAppend(IsAmong(item.key, "row rows y") ? &rows : &rest, Flattened(item), " ");
  return std::string(Trim(rows + rest));
}

// Finds the games and the moves in a file's values, and makes a row of each.
class JsonReader {
 public:
  // What the items of an array, or the values of JSON Lines, have made so far.
  struct List {
    Row parent = kNoRow;
    Row game = kNoRow;  // That of the items that are moves.
    int line = 0;
    std::optional<JsonValue> heading;  // An object before the moves, with their rules or players.
  };

  JsonReader(Names& names, const ReadOptions& options) : names_(names), options_(options) {}

  absl::Status AddItem(const JsonValue& item, List& list) {
    const bool is_game = MovesIn(item) != nullptr, is_move = !is_game && IsMove(item);
    if (is_move && list.game == kNoRow) {
      list.game = rows.Add(Rows::Kind::kGame, list.line != 0 ? list.line : item.line, list.parent);
      if (list.heading) SetMembers(*list.heading, "", list.game);
      if (list.heading) stray_lines.pop_back();
    }
    if (is_move || (list.game != kNoRow && !is_game && !IsHeading(item))) {
      // A result may have a line of its own.
      const bool may_be_no_move = !is_move && item.kind == kObject;
      AddMove(item, list.game, may_be_no_move ? Rows::Kind::kTableRow : Rows::Kind::kMove);
    } else if (HoldsGames(item)) {
      list.heading.reset();
      return AddGames(item, list.parent);
    } else {
      stray_lines.push_back(item.line);
      list = {.parent = list.parent, .line = item.line};
      if (item.kind == kObject) list.heading = item;
    }
    return absl::OkStatus();
  }

  Rows rows;
  std::vector<int> stray_lines;  // Of values that are neither moves nor games.

 private:
  // The member that has an object's moves, if any does.
  const JsonValue* MovesIn(const JsonValue& value) {
    const JsonValue* best = nullptr;
    int best_rank = INT32_MAX;
    for (const JsonValue& member : value.items) {
      if (value.kind != kObject || member.kind == kObject || member.kind == kNumber) continue;
      for (const Meaning meaning : names_.MeaningsOf(member.key)) {
        if (meaning.role != Role::kMoves || meaning.rank >= best_rank) continue;
        // Other files have keys such as `history` too.
        const JsonValue& first = member.items.empty() ? member : member.items[0];
        if (meaning.rank > 1 && !IsMove(first) && !IsInteger(first.text)) continue;
        best = &member;
        best_rank = meaning.rank;
      }
    }
    return best;
  }

  // Whether an object among moves starts the next game, by naming its players or its rules.
  bool IsHeading(const JsonValue& value) {
    bool starts = false;
    for (const JsonValue& member : value.items) {
      starts |= IsAmong(member.key, "players");
      for (const Meaning meaning : names_.MeaningsOf(member.key)) {
        if (IsOfResult(meaning.role) && meaning.role != Role::kState) return false;
        if (meaning.role == Role::kRow || meaning.role == Role::kCol) return false;
        starts |= meaning.role == Role::kPlayer1 || meaning.role == Role::kSize ||
                  meaning.role == Role::kRows;
      }
    }
    return starts;
  }

  // `"h8"`, `[0, 2]`, `["X", 0, 2]`, or an object that says where.
  bool IsMove(const JsonValue& value) {
    if (value.kind == kText) return ParseMoves(0, Normalize(value.text)).ok();
    if (value.kind == kArray) {
      const auto is_number = [](const JsonValue& item) { return IsInteger(item.text); };
      return value.items.size() < kMoreThanAMove &&
             std::ranges::count_if(value.items, is_number) > 1 &&
             ParseMoves(0, Flattened(value)).ok();
    }
    bool has_col = false, has_more = options_.rules.gravity;
    for (const JsonValue& member : value.items) {
      const auto holds = [&](Role role) { return names_.MayHold(member.key, role); };
      if (holds(Role::kCell) && (IsInteger(member.text) || IsMove(member))) return true;
      if (member.text.empty()) continue;
      has_col |= holds(Role::kCol) && (IsInteger(member.text) || member.text.size() == 1);
      has_more |= holds(Role::kRow) || holds(Role::kPlayer) || member.key == "col";
    }
    return has_col && has_more;
  }

  // Under a key that says nothing, only objects are taken for moves: `[0, 2]` could be anything.
  bool HoldsGames(const JsonValue& value) {
    if (MovesIn(value) != nullptr) return true;
    const bool may_be_anything = !value.key.empty() && !IsAmong(value.key, "games");
    return std::ranges::any_of(value.items, [&](const JsonValue& item) {
      if (value.kind == kArray && may_be_anything && item.kind != kObject) return false;
      return (value.kind == kArray && IsMove(item)) || HoldsGames(item);
    });
  }

  absl::Status AddGames(const JsonValue& value, Row parent) {
    if (value.kind == kArray) {
      List list{.parent = parent, .line = value.line};
      for (const JsonValue& item : value.items) RETURN_IF_ERROR(AddItem(item, list));
      return absl::OkStatus();
    }
    const JsonValue* const moves = MovesIn(value);
    if (moves == nullptr) return AddNestedGames(value, parent);
    const Row game = rows.Add(Rows::Kind::kGame, value.line, parent);
    for (const JsonValue& member : value.items) {
      if (&member == moves) {
        rows.ColumnNamed(member.key, member.line, /*beside_moves=*/true)
            .Set(game, {member.text, member.line});
      } else if (!names_.MayHold(member.key, Role::kMoves) || member.kind == kNumber) {
        Set(member, member.key, game);
      }
    }
    for (const JsonValue& move : moves->items) AddMove(move, game, Rows::Kind::kMove);
    return absl::OkStatus();
  }

  // For an object such as {"size": 4, "games": [...]}, or one with a game under each key.
  absl::Status AddNestedGames(const JsonValue& object, Row parent) {
    std::vector<const JsonValue*> holders, others;
    for (const JsonValue& member : object.items)
      (HoldsGames(member) ? holders : others).push_back(&member);
    const auto is_one_game = [&](const JsonValue* holder) {
      if (holder->kind == kObject) return MovesIn(*holder) != nullptr;
      return std::ranges::any_of(holder->items, [&](const JsonValue& item) {
        return MovesIn(item) == nullptr && IsMove(item);
      });
    };
    const auto is_list_of_moves = [&](const JsonValue* holder) {
      return holder->kind == kArray && is_one_game(holder);
    };
    if (std::ranges::count_if(holders, is_list_of_moves) > 1 &&
        std::ranges::any_of(others, [](const JsonValue* other) { return other->is_scalar(); })) {
      return ErrorAt(holders[1]->line, Quote(holders[0]->key), " and ", Quote(holders[1]->key),
                     " could each be the moves; pass --columns moves=NAME");
    }
    const Row shared = rows.Add(Rows::Kind::kShared, object.line, parent);
    for (const JsonValue* other : others) {
      // A result beside several games is that of their match.
      const bool is_result = std::ranges::any_of(
          names_.MeaningsOf(other->key), [](Meaning each) { return IsOfResult(each.role); });
      if (!is_result || (holders.size() == 1 && is_one_game(holders[0])))
        Set(*other, other->key, shared);
    }
    for (const JsonValue* holder : holders) RETURN_IF_ERROR(AddGames(*holder, shared));
    return absl::OkStatus();
  }

  void AddMove(const JsonValue& move, Row game, Rows::Kind kind) {
    const Row row = rows.Add(kind, move.line, game);
    if (move.kind == kObject) return SetMembers(move, "", row);
    rows.ColumnNamed("cell", move.line).Set(row, {Flattened(move), move.line});
  }

  void SetMembers(const JsonValue& object, absl::string_view prefix, Row row) {
    for (const JsonValue& member : object.items) Set(member, absl::StrCat(prefix, member.key), row);
  }

  // What is nested in an object is named by its path.
  void Set(const JsonValue& value, const std::string& path, Row row) {
    if (path.size() > kLongestPath) return;
    if (value.kind == kObject) return SetMembers(value, path + ".", row);
    if (IsAmong(value.key, "players") && value.items.size() == 2) {
      Set(value.items[0], path + ".1", row);
      return Set(value.items[1], path + ".2", row);
    }
    const bool beside_moves =
        rows.kind(row) == Rows::Kind::kGame || rows.kind(row) == Rows::Kind::kShared;
    rows.ColumnNamed(path, value.line, beside_moves)
        .Set(row, {value.is_scalar() ? value.text : Flattened(value), value.line});
  }

  Names& names_;
  const ReadOptions& options_;
};

absl::Status ReadValues(absl::string_view text, JsonReader& reader) {
  JsonReader::List lines;
  return ParseJson(text, [&](const JsonValue& value) { return reader.AddItem(value, lines); });
}

// Settings in something like JSON are no game, but broken JSON with moves in it is a damaged one.
bool MentionsMoves(absl::string_view json) {
  const bool has_key =
      std::ranges::any_of(std::array{"moves", "row", "cell"}, [&](const char* key) {
        return absl::StrContains(json, absl::StrCat(key, "\"")) ||
               absl::StrContains(json, absl::StrCat(key, "'"));
      });
  return has_key || StartsAsMoves(json);
}

}  // namespace

bool IsJson(absl::string_view text) {
  text = Trim(text);
  if (text.empty()) return false;
  const absl::string_view second = Trim(text.substr(1)).substr(0, 1);
  if (text[0] == '{') return IsAmong(second, "\" ' / }");
  if (text[0] != '[' && text[0] != '/') return false;
  // A native script's line may have brackets and quotes too, but it closes them itself.
  const bool is_unmistakable =
      text[0] == '[' && IsAmong(second, "{ [ \"") && !IsNativeLine(text.substr(0, text.find('\n')));
  return is_unmistakable || ParseJson(text, [](const JsonValue&) { return absl::OkStatus(); }).ok();
}

Records ReadJson(absl::string_view typed, Reading& reading) {
  Names names(reading.options);
  std::optional<JsonReader> reader(std::in_place, names, reading.options);
  // As typed if that will do, so that a curly quote in a name ends no string.
  absl::Status read = ReadValues(typed, *reader);
  if (const std::string text = read.ok() ? "" : Normalize(typed); !read.ok() && text != typed) {
    WarnOfUndecodedLines(typed, reading);
    read = ReadValues(text, reader.emplace(names, reading.options));
  }
  if (!read.ok()) return MentionsMoves(typed) ? read : absl::NotFoundError(read.message());
  if (reader->rows.size() == 0) {
    return NoGameAt(1,
                    R"(: its JSON has neither moves such as [0, 2] nor an object with "moves"; )",
                    "if it has a list of them by other keys, pass --columns moves=KEY, "
                    "row=KEY,col=KEY or cell=KEY");
  }
  for (const int line : reader->stray_lines)
    reading.Warn(line, "this value was skipped, as it is neither a move nor a game");
  return GamesOf(reader->rows, {}, names, reading);
}

}  // namespace tictactoe::formats
