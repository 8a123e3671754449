#pragma once

// JSON as a tree whose values know their lines, which the JSON library's own don't.

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace tictactoe::formats {

struct JsonValue {
  enum class Kind { kText, kNumber, kArray, kObject };

  bool is_scalar() const { return kind <= Kind::kNumber; }

  Kind kind = Kind::kText;
  int line = 0;
  std::string key;               // If it is a member of an object.
  std::string text;              // A scalar's, as in `h8`, `1` or `true`. Empty for null.
  std::vector<JsonValue> items;  // An array's or an object's.
};

// Calls `use` with each of the arrays and objects that follow one another in a text: one for JSON,
// and any number for JSON Lines. Comments are allowed. It stops at the first error, `use`'s too.
absl::Status ParseJson(absl::string_view text,
                       absl::FunctionRef<absl::Status(const JsonValue&)> use);

}  // namespace tictactoe::formats
