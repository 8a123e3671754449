#include "service/auth/secrets.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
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

// Removes the first word of a line, and the blanks after it.
absl::string_view TakeWord(absl::string_view& line) {
  const absl::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = absl::StripLeadingAsciiWhitespace(line.substr(word.size()));
  return word;
}

// From what follows a line's key. An error's message follows "line N ".
absl::StatusOr<KeyHolder> ParseHolder(absl::string_view text) {
  const std::string role = absl::AsciiStrToLower(TakeWord(text));
  if (role.empty() || role == "admin") return KeyHolder{CallerKind::kAdmin, std::string(text)};
  if (role == "reader") return KeyHolder{CallerKind::kReader, std::string(text)};
  if (role != "player")
    return absl::InvalidArgumentError(
        "has something after its key that is not admin, reader or player");
  if (text.empty() || text.size() > kMaxPlayerNameBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("needs a player's name of 1 to ", kMaxPlayerNameBytes, " bytes"));
  }
  if (absl::StrContains(text, "\uFFFD"))
    return absl::InvalidArgumentError("has a name in an unknown encoding; save the file as UTF-8");
  return KeyHolder{CallerKind::kPlayer, std::string(text)};
}

}  // namespace

absl::StatusOr<ApiKeys> ApiKeys::Parse(const std::string& file) {
  ApiKeys keys;
  int number = 0;
  const auto bad_line = [&](absl::string_view problem) {
    return absl::InvalidArgumentError(absl::StrCat("line ", number, " ", problem));
  };
  for (absl::string_view line : absl::StrSplit(Decode(file), '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line[0] == '#') continue;
    const absl::string_view key = TakeWord(line);
    if (!IsVisibleAscii(key)) return bad_line("has a key that is not all visible ASCII characters");
    const absl::StatusOr<KeyHolder> holder = ParseHolder(line);
    if (!holder.ok()) return bad_line(holder.status().message());
    const auto first =
        keys.by_hash_.emplace(Sha256(key), std::make_shared<KeyHolder>(*holder)).first;
    if (!first->second->HasRightsOf(*holder))
      return bad_line("repeats an earlier key with other rights");
  }
  if (keys.open()) return absl::InvalidArgumentError("it holds no key");
  return keys;
}

std::shared_ptr<const KeyHolder> ApiKeys::Find(absl::string_view secret) const {
  const auto found = by_hash_.find(Sha256(secret));
  return found == by_hash_.end() ? nullptr : found->second;
}

std::shared_ptr<const KeyHolder> KeyRing::Find(absl::string_view secret) const {
  MutexLock lock(mutex_);
  return keys_.Find(secret);
}

void KeyRing::Replace(ApiKeys keys) {
  MutexLock lock(mutex_);
  keys_ = std::move(keys);
}

bool IsTokenShaped(absl::string_view text) {
  return text.size() >= 16 && text.size() <= 128 && IsVisibleAscii(text);
}

std::string HashToken(absl::string_view token) {
  return token.empty() ? "" : SaltedHash(RandomText(kSaltLength), token);
}

bool IsHashOf(absl::string_view hash, absl::string_view token) {
  return !hash.empty() &&
         EqualInConstantTime(hash, SaltedHash(hash.substr(0, hash.find(':')), token));
}

Player SeatOfToken(const Seats& seats, absl::string_view token) {
  for (size_t i = 0; i < seats.token_hashes.size(); ++i) {
    if (IsHashOf(seats.token_hashes[i], token)) return static_cast<Player>(i + 1);
  }
  return Player::kNobody;
}

}  // namespace tictactoe::service
