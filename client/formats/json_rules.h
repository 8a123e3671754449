#pragma once

#include "client/formats/fields.h"
#include "client/formats/json_value.h"

namespace tictactoe::formats {

// Takes the rules from the members of an object, and of any object among them named `rules`. Warns
// of each member that it doesn't know, and that could be a rule.
absl::Status ReadJsonRules(const JsonValue& object, StatedRules& rules, Reading& reading);

}  // namespace tictactoe::formats
