#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "service/store/stored_game.h"

namespace tictactoe::service {

// Secrets are kept only as hashes, and compared in constant time.

class ApiKeys {
 public:
  // With no keys, the server is open.
  ApiKeys() = default;

  // A key a line. Blank lines and lines that start with # don't count, and no key is an error.
  static absl::StatusOr<ApiKeys> Parse(const std::string& file);

  bool open() const { return hashes_.empty(); }
  bool Contains(absl::string_view secret) const;

 private:
  std::vector<std::string> hashes_;
};

// 16 to 128 visible ASCII characters.
bool IsSeatTokenShaped(absl::string_view text);

// With a new salt each time.
std::string HashSeatToken(absl::string_view token);

// The player whose token this is, or nobody.
Player SeatOf(absl::Span<const std::string> seat_hashes, absl::string_view token);

}  // namespace tictactoe::service
