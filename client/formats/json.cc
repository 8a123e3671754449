#include "client/formats/readers.h"

#include <algorithm>

#include "absl/types/span.h"
#include "client/formats/json_rules.h"
#include "client/formats/move_line.h"
#include "client/formats/move_table.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

using enum JsonValue::Kind;

constexpr absl::string_view kMovesKeys = "moves history";

const JsonValue* Member(const JsonValue& value, absl::string_view names) {
  const auto found = std::ranges::find_if(
      value.items, [&](const JsonValue& item) { return IsAmong(item.key, names); });
  return found == value.items.end() ? nullptr : &*found;
}

const JsonValue* ListIn(const JsonValue& value) {
  return value.kind == kArray ? &value : Member(value, "games");
}

// As in {"game": {"moves": ...}}.
const JsonValue& Unwrapped(const JsonValue& value) {
  const JsonValue* game = Member(value, "game");
  return game != nullptr && Member(*game, kMovesKeys) != nullptr ? *game : value;
}

// A string that holds several moves.
bool IsWholeGame(const JsonValue& value) {
  std::vector<Step> steps;
  return value.kind == kText && (ColumnDigits(value.text).size() > 1 ||
                                 (ReadMoves(0, value.text, steps).ok() && steps.size() > 2));
}

bool IsCellText(const JsonValue& value) {
  std::vector<Step> steps;
  return value.kind == kText && ReadMoves(0, value.text, steps).ok();
}

// `[0, 2]`, `[0, 2, "X"]` or `["X", 0, 2]`.
bool IsTuple(const JsonValue& value) {
  const auto is_number = [](const JsonValue& item) { return IsInteger(item.text); };
  return value.kind == kArray && value.items.size() <= 3 &&
         std::ranges::all_of(value.items, &JsonValue::is_scalar) &&
         std::ranges::count_if(value.items, is_number) >= 2;
}

bool NamesCell(const JsonValue& member) {
  const Role role = MeaningOf(member.key).role;
  return role == Role::kCell || role == Role::kDependsOnValues;
}

bool IsMove(const JsonValue& value, bool gravity) {
  const auto is_side = [](const JsonValue& item) { return SideNamed(item.text).has_value(); };
  if (IsTuple(value) && !(gravity && std::ranges::all_of(value.items, IsWholeGame)))
    return value.items.size() == 2 || is_side(value.items[IsInteger(value.items[0].text) ? 2 : 0]);
  if (value.kind != kObject) return IsCellText(value);
  bool has_row = gravity, has_col = false;
  for (const JsonValue& member : value.items) {
    if (NamesCell(member) && IsMove(member, gravity)) return true;
    has_row |= IsInteger(member.text) && MeaningOf(member.key).role == Role::kRow;
    has_col |= IsInteger(member.text) && MeaningOf(member.key).role == Role::kCol;
  }
  return has_row && has_col;
}

// Gives the table's latest record the values of a move.
absl::Status SetValues(const JsonValue& move, MoveTable& table) {
  const auto set = [&](absl::string_view name, const JsonValue& value) {
    table.Set(table.ColumnNamed(name, value.line), value.text);
  };
  if (move.kind == kObject) {
    for (const JsonValue& member : move.items) {
      if (member.is_scalar())
        set(member.key, member);
      else if (NamesCell(member) ||
               (member.kind == kObject && MeaningOf(member.key).role == Role::kPlayer))
        RETURN_IF_ERROR(SetValues(member, table));
    }
  } else if (IsTuple(move)) {
    const bool player_first = !IsInteger(move.items[0].text);
    for (size_t i = 0; i < move.items.size(); ++i)
      set(std::array{"row", "col", "player"}[(i + (player_first ? 2 : 0)) % 3], move.items[i]);
  } else if (IsCellText(move)) {
    set("cell", move);
  } else {
    return ErrorAt(
        move.line, move.is_scalar() ? Quote(move.text) : "this array",
        R"( is not a move such as [0, 2], {"row": 0, "col": 2}, "h8", or with gravity {"col": 3})");
  }
  return absl::OkStatus();
}

// Whether there is a game anywhere in it. Most JSON in a folder is about something else.
bool HoldsGame(const JsonValue& value, bool gravity) {
  const auto is_move = [&](const JsonValue& item) { return IsMove(item, gravity); };
  if (const JsonValue* moves = Member(Unwrapped(value), kMovesKeys)) {
    return IsAmong(moves->key, "moves") ? moves->kind != kNumber && moves->kind != kObject
                                        : std::ranges::any_of(moves->items, is_move);
  }
  const JsonValue* list = ListIn(value);
  const auto holds = [&](const JsonValue& item) { return HoldsGame(item, gravity); };
  return IsMove(value, gravity) || IsWholeGame(value) ||
         (list != nullptr && std::ranges::any_of(list->items, holds));
}

class JsonReader {
 public:
  explicit JsonReader(Reading& reading) : reading_(reading) {}

  // The values are games, or else moves, perhaps after an object of rules.
  absl::Status ReadList(absl::Span<const JsonValue> values, const StatedRules& rules) {
    const bool gravity = reading_.options.gravity;
    const auto is_move = [&](const JsonValue& value) {
      return !Member(value, kMovesKeys) && !IsWholeGame(value) && IsMove(value, gravity);
    };
    if (std::ranges::any_of(values, is_move)) {
      const bool has_rules =
          values[0].kind == kObject && !is_move(values[0]) && !Member(values[0], "row col column");
      return ReadGame(has_rules ? values.data() : nullptr, values.subspan(has_rules ? 1 : 0),
                      {.rules = rules, .line = values[0].line});
    }
    for (const JsonValue& value : values) {
      RETURN_IF_ERROR(ReadGames(Unwrapped(value), rules));
    }
    return absl::OkStatus();
  }

  std::vector<ScriptGame> games;

 private:
  absl::Status ReadGames(const JsonValue& value, StatedRules rules) {
    const ScriptGame base{.rules = rules, .line = value.line};
    if (IsWholeGame(value)) return ReadGame(nullptr, {&value, 1}, base);
    if (const JsonValue* moves = Member(value, kMovesKeys))
      return ReadGame(
          &value,
          moves->kind == kArray ? absl::MakeConstSpan(moves->items) : absl::MakeConstSpan(moves, 1),
          base);
    const JsonValue* list = ListIn(value);
    if (list == nullptr)
      reading_.Warn(value.line, "this value was skipped, as it is neither a move nor a game");
    if (list == nullptr) return absl::OkStatus();
    const absl::Status read =
        list == &value ? absl::OkStatus() : ReadJsonRules(value, rules, reading_);
    return read.ok() ? ReadList(list->items, rules) : read;
  }

  // `about` is null, or has the game's rules and result.
  absl::Status ReadGame(const JsonValue* about, absl::Span<const JsonValue> moves,
                        ScriptGame base) {
    if (about) RETURN_IF_ERROR(ReadJsonRules(*about, base.rules, reading_));
    ASSIGN_OR_RETURN(std::vector<ScriptGame> made, MakeGames(moves, base));
    if (const JsonValue* winner = about ? Member(*about, "winner result") : nullptr;
        winner && !winner->text.empty()) {
      const absl::StatusOr<Step> expected = ParseResult(winner->line, winner->text);
      if (expected.ok())
        made.back().steps.push_back(*expected);
      else
        reading_.Warn(winner->line, Quote(winner->text), " was not checked, as it names no side");
    }
    std::ranges::move(made, std::back_inserter(games));
    return absl::OkStatus();
  }

  Games MakeGames(absl::Span<const JsonValue> moves, ScriptGame& base) {
    const bool in_one_string = moves.size() == 1 && moves[0].kind == kText;
    if (moves.empty() || in_one_string) {
      const absl::Status read = moves.empty() || moves[0].text.empty()
                                    ? absl::OkStatus()
                                    : ReadWholeGame(moves[0].line, moves[0].text, reading_, base);
      return read.ok() ? Games({base}) : read;
    }
    MoveTable table;
    for (const JsonValue& move : moves) {
      const bool is_move = IsMove(move, base.rules.gravity || reading_.options.gravity);
      if (move.kind == kObject && !is_move)
        return ErrorAt(
            move.line,
            "this move needs a row and a col, each a whole number, or a cell such as h8");
      table.AddRecord(move.line);
      RETURN_IF_ERROR(SetValues(move, table));
    }
    return table.ToGames(base, reading_);
  }

  Reading& reading_;
};

}  // namespace

Games ReadJson(const std::vector<JsonValue>& values, Reading& reading) {
  if (std::ranges::none_of(values, [&](const JsonValue& value) {
        return HoldsGame(value, reading.options.gravity);
      })) {
    return NoGameAt(1, R"(: its JSON has neither moves such as [0, 2] nor an object with "moves")");
  }
  JsonReader reader(reading);
  RETURN_IF_ERROR(reader.ReadList(values, {}));
  return std::move(reader.games);
}

}  // namespace tictactoe::formats
