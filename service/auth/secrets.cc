#include "service/auth/secrets.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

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

// Gives UTF-8 with \n line ends.
std::string Decode(const std::string& bytes) {
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode error = U_ZERO_ERROR;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &error);
  // UTF-7's mark, +/v8, is also how a key in Base64 may start.
  if (encoding == nullptr || encoding == absl::string_view("UTF-7")) encoding = "UTF-8";
  std::string text;
  icu::UnicodeString(bytes.data(), size, encoding).toUTF8String(text);
  return absl::StrReplaceAll(text, {{"\uFEFF", ""}, {"\r\n", "\n"}, {"\r", "\n"}});
}

std::string SaltedHash(absl::string_view salt, absl::string_view token) {
  return absl::StrCat(salt, ":", Sha256(absl::StrCat(salt, token)));
}

}  // namespace

absl::StatusOr<ApiKeys> ApiKeys::Parse(const std::string& file) {
  ApiKeys keys;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(Decode(file), '\n')) {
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

Player SeatOf(absl::Span<const std::string> seat_hashes, absl::string_view token) {
  Player seat = Player::kNobody;
  for (size_t i = 0; i < seat_hashes.size(); ++i) {
    const absl::string_view stored = seat_hashes[i];
    if (EqualInConstantTime(stored, SaltedHash(stored.substr(0, stored.find(':')), token))) {
      seat = static_cast<Player>(i + 1);
    }
  }
  return seat;
}

}  // namespace tictactoe::service
