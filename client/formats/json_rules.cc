#include "client/formats/json_rules.h"

#include "absl/strings/str_replace.h"
#include "client/formats/native.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr std::pair<absl::string_view, bool StatedRules::*> kSwitchKeys[] = {
    {"exact", &StatedRules::exact_length},
    {"exactlength", &StatedRules::exact_length},
    {"gravity", &StatedRules::gravity},
    {"renju", &StatedRules::renju},
    {"illegalloses", &StatedRules::illegal_move_loses},
    {"illegalmoveloses", &StatedRules::illegal_move_loses}};

// As the API names them.
constexpr std::pair<absl::string_view, Turns> kTurnOrders[] = {
    {"TURN_ORDER_ALTERNATE", Turns::kAlternate},
    {"TURN_ORDER_PLAYER_ONE_FIRST", Turns::kXFirst},
    {"TURN_ORDER_PLAYER_TWO_FIRST", Turns::kOFirst},
    {"TURN_ORDER_FREE", Turns::kFree}};

constexpr absl::string_view kNotRules =
    "winner result id gameid name title event date time createtime endtime duration "
    "players black white x o labels "
    "note notes comment description source version clock nextpagetoken";

// The scalars of a value, with spaces between. A cell's row comes before its column.
std::string Flattened(const JsonValue& value) {
  std::string text = value.text;
  std::string rest;
  for (const JsonValue& item : value.items)
    absl::StrAppend(IsAmong(item.key, "row rows y") ? &text : &rest, Flattened(item), " ");
  return text + rest;
}

std::optional<StatedRules> PresetNamed(absl::string_view name) {
  for (const auto& [known, rules] : kPresets) {
    if (absl::StrReplaceAll(Plain(name), {{"4", "four"}}) == Plain(known)) return rules;
  }
  return std::nullopt;
}

template <typename Value, typename Rule>
absl::StatusOr<bool> Set(const absl::StatusOr<Value>& value, Rule& rule) {
  RETURN_IF_ERROR(value.status());
  rule = *value;
  return true;
}

// Returns whether the member is a rule.
absl::StatusOr<bool> ReadRule(const JsonValue& member, StatedRules& rules) {
  const std::string key = Plain(member.key), text(Trim(Flattened(member)));
  const int line = member.line;
  if (const auto rule = Find(kSwitchKeys, key)) {
    if (!IsAmong(text, "true false 1 0"))
      return ErrorAt(line, Quote(member.key), " must be true or false, not ", Quote(text));
    rules.** rule = IsAmong(text, "true 1");
    return true;
  }
  if (IsAmong(key, "size n boardsize gridsize")) return Set(ParseSize(line, text), rules.size);
  if (const bool rows = IsAmong(key, "rows height"); rows || IsAmong(key, "cols columns width")) {
    ASSIGN_OR_RETURN(const int side, ParseLength(line, key, text));
    if (!rules.size) rules.size = BoardSize{side, side};
    (rows ? rules.size->rows : rules.size->cols) = side;
    return true;
  }
  if (IsAmong(key, "win winlength inarow k connect"))
    return Set(ParseLength(line, "win", text), rules.win_length);
  if (key == "opening") return Set(ParseOpening(line, text), rules.opening);
  if (IsAmong(key, "turns turnorder") && !IsInteger(text)) {
    const std::optional<Turns> order = Find(kTurnOrders, text);
    return Set(order ? *order : ParseTurns(line, text), rules.turns);
  }
  if (IsAmong(key, "first firstplayer startingplayer")) {
    ASSIGN_OR_RETURN(const int side, ParsePlayer(line, text));
    rules.turns = side == 1 ? Turns::kXFirst : Turns::kOFirst;
    return true;
  }
  const std::optional<StatedRules> preset =
      IsAmong(key, "game rules variant") ? PresetNamed(text) : std::nullopt;
  if (preset) rules = Overlay(*preset, rules);
  return preset.has_value();
}

}  // namespace

absl::Status ReadJsonRules(const JsonValue& object, StatedRules& rules, Reading& reading) {
  for (const JsonValue& member : object.items) {
    const std::string key = Plain(member.key);
    if (IsAmong(key, "moves history games") || (member.text.empty() && member.items.empty()))
      continue;
    if (member.kind == JsonValue::Kind::kObject &&
        IsAmong(key, "rules game board settings config")) {
      RETURN_IF_ERROR(ReadJsonRules(member, rules, reading));
      continue;
    }
    ASSIGN_OR_RETURN(const bool is_rule, ReadRule(member, rules));
    const bool is_number_of_game = key == "game" && IsInteger(member.text);
    if (!is_rule && !is_number_of_game && !IsAmong(key, kNotRules))
      reading.Warn(member.line, Quote(member.key),
                   " was skipped, as it is no rule that is known here");
  }
  return absl::OkStatus();
}

}  // namespace tictactoe::formats
