#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace tictactoe::service {

// Unguessable letters and digits.
std::string RandomText(size_t length);

bool EqualInConstantTime(absl::string_view one, absl::string_view other);

// 64 hexadecimal digits.
std::string Sha256(absl::string_view text);

}  // namespace tictactoe::service
