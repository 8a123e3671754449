// Any bytes give either games or an error that names the file and can't upset a terminal.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/formats/script.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto games =
      tictactoe::formats::ReadScript("fuzz", {reinterpret_cast<const char*>(data), size});
  const absl::string_view error = games.status().message();
  const bool sound = games.ok() ? !games->empty()
                                : absl::StartsWith(error, "fuzz:") &&
                                      std::none_of(error.begin(), error.end(), absl::ascii_iscntrl);
  if (!sound) std::abort();
  return 0;
}
