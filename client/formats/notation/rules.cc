#include "client/formats/notation/rules.h"

#include "absl/strings/str_replace.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {

std::optional<StatedRules> PresetNamed(absl::string_view name) {
  for (const auto& [known, rules] : kPresets) {
    if (absl::StrReplaceAll(Plain(name), {{"4", "four"}}) == Plain(known)) return rules;
  }
  return std::nullopt;
}

absl::StatusOr<BoardSize> ParseSize(int line, absl::string_view field) {
  // A space may stand for the x, as it does in JSON's [6, 7] and for Windows-1252's ×.
  const bool has_x = field.find_first_of("xX") != absl::string_view::npos;
  ASSIGN_OR_RETURN(const int rows,
                   ParseLength(line, "size", Trim(TakeUntil(field, has_x ? "xX" : " "))));
  if (field.empty()) return BoardSize{rows, rows};
  ASSIGN_OR_RETURN(const int cols, ParseLength(line, "size after the x", Trim(field.substr(1))));
  return BoardSize{rows, cols};
}

absl::StatusOr<Turns> ParseTurns(int line, absl::string_view field) {
  const std::string plain = absl::StrReplaceAll(
      Plain(field), {{"turnorder", ""}, {"playerone", "x"}, {"playertwo", "o"}});
  for (const auto& [name, turns] : kTurnNames) {
    if (plain == Plain(name)) return turns;
  }
  return ErrorAt(line, "turns ", Quote(field), " is not alternate, x-first, o-first or free");
}

}  // namespace tictactoe::formats
