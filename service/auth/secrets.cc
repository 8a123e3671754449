#include "service/auth/secrets.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "service/base/crypto.h"

namespace tictactoe::service {
namespace {

constexpr size_t kSaltLength = 22;

bool IsVisibleAscii(absl::string_view text) {
  return std::all_of(text.begin(), text.end(), absl::ascii_isgraph);
}

// Keys are ASCII, so that is all it takes to read what Windows editors save.
void DropEncoding(std::string& text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    text.erase(0, 2);
    std::erase(text, '\0');
  }
  absl::StrReplaceAll({{"\xEF\xBB\xBF", ""}, {"\r\n", "\n"}, {"\r", "\n"}}, &text);
}

std::string SaltedHash(absl::string_view salt, absl::string_view token) {
  return absl::StrCat(salt, ":", Sha256(absl::StrCat(salt, token)));
}

}  // namespace

absl::StatusOr<ApiKeys> ApiKeys::Parse(std::string text) {
  DropEncoding(text);
  ApiKeys keys;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    const absl::string_view key = absl::StripAsciiWhitespace(line);
    if (key.empty() || key[0] == '#') continue;
    if (!IsVisibleAscii(key)) {
      return absl::InvalidArgumentError(
          absl::StrCat("line ", number, " is not one key of visible ASCII characters"));
    }
    keys.hashes_.push_back(Sha256(key));
  }
  if (keys.open()) return absl::InvalidArgumentError("it holds no key");
  return keys;
}

bool ApiKeys::Contains(absl::string_view secret) const {
  const std::string hash = Sha256(secret);
  bool found = false;
  for (const std::string& known : hashes_) found |= EqualInConstantTime(known, hash);
  return found;
}

bool IsSeatTokenShaped(absl::string_view text) {
  return text.size() >= 16 && text.size() <= 128 && IsVisibleAscii(text);
}

std::string HashSeatToken(absl::string_view token) {
  return SaltedHash(RandomText(kSaltLength), token);
}

Player SeatOf(const GameRecord& game, absl::string_view token) {
  Player seat = Player::kNobody;
  for (size_t i = 0; i < game.seat_hashes.size(); ++i) {
    const absl::string_view stored = game.seat_hashes[i];
    if (EqualInConstantTime(stored, SaltedHash(stored.substr(0, stored.find(':')), token))) {
      seat = static_cast<Player>(i + 1);
    }
  }
  return seat;
}

}  // namespace tictactoe::service
