// Any bytes give games or an error. Errors and warnings name the file, and can't upset a terminal.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/formats/read/read.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto script = tictactoe::formats::ReadFile(
      "fuzz", {reinterpret_cast<const char*>(data), size},
      {.rules = {.gravity = size % 2 == 0}, .from_one = size % 3 == 0, .importing = size % 5 == 0});
  const auto is_sound = [](absl::string_view message) {
    return absl::StartsWith(message, "fuzz:") && std::ranges::none_of(message, absl::ascii_iscntrl);
  };
  const bool sound = script.ok() ? !(script->games.empty() && script->warnings.empty()) &&
                                       std::ranges::all_of(script->warnings, is_sound)
                                 : is_sound(script.status().message());
  if (!sound) std::abort();
  return 0;
}
