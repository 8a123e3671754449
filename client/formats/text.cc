#include "client/formats/text.h"

#include <algorithm>
#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/formats/fields.h"

namespace tictactoe::formats {
namespace {

enum class Encoding { kUtf8, kUtf16Little, kUtf16Big };

constexpr char32_t kReplacement = 0xFFFD;
constexpr char32_t kWindows1252From0x80[] = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";

bool Within(char32_t c, char32_t first, char32_t last) { return first <= c && c <= last; }

bool IsSurrogate(char32_t c) { return Within(c, 0xD800, 0xDFFF); }

bool IsSpace(char32_t c) {
  return c == 0xA0 || Within(c, 0x2000, 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

bool IsLineEnd(char32_t c) { return c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029; }

// Soft hyphens, zero-width characters, direction marks and byte-order marks.
bool IsInvisible(char32_t c) {
  return c == 0xAD || Within(c, 0x200B, 0x200F) || Within(c, 0x202A, 0x202E) ||
         Within(c, 0x2060, 0x2069) || c == 0xFEFF;
}

// Removes one character from `bytes`, which isn't empty.
char32_t TakeUtf8(absl::string_view& bytes) {
  const uint8_t lead = bytes.front();
  bytes.remove_prefix(1);
  if (lead < 0x80) return lead;
  const size_t tail = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  bool valid = Within(lead, 0xC2, 0xF4) && bytes.size() >= tail;
  char32_t c = lead & (0x3F >> tail);
  for (size_t i = 0; valid && i < tail; ++i) {
    valid = (bytes[i] & 0xC0) == 0x80;
    c = c << 6 | (bytes[i] & 0x3F);
  }
  if (!valid || !Within(c, kSmallest[tail], 0x10FFFF) || IsSurrogate(c)) {
    return lead < 0xA0 ? kWindows1252From0x80[lead - 0x80] : lead;
  }
  bytes.remove_prefix(tail);
  return c;
}

// Characters beyond 16 bits mean nothing to any format, so surrogates are just replaced.
char32_t TakeUtf16(absl::string_view& bytes, Encoding encoding) {
  const uint8_t first = bytes.front();
  if (bytes.size() == 1) return TakeUtf8(bytes);  // Appended by a tool that writes single bytes.
  const uint8_t second = bytes[1];
  bytes.remove_prefix(2);
  const char32_t c = encoding == Encoding::kUtf16Big ? first << 8 | second : second << 8 | first;
  return IsSurrogate(c) ? kReplacement : c;
}

void AppendUtf8(char32_t c, std::string& text) {
  constexpr uint8_t kLead[] = {0, 0xC0, 0xE0, 0xF0};
  int tail = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
  text += static_cast<char>(kLead[tail] | c >> (6 * tail));
  while (tail-- > 0) text += static_cast<char>(0x80 | (c >> (6 * tail) & 0x3F));
}

// Unmarked UTF-16 shows in the zero half of its ASCII characters.
Encoding DetectEncoding(absl::string_view bytes) {
  if (absl::StartsWith(bytes, "\xFF\xFE")) return Encoding::kUtf16Little;
  if (absl::StartsWith(bytes, "\xFE\xFF")) return Encoding::kUtf16Big;
  size_t zeros[2] = {};
  for (size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == '\0';
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more <= 1 + bytes.size() / 16 || more < 4 * fewer) return Encoding::kUtf8;
  return zeros[0] > zeros[1] ? Encoding::kUtf16Big : Encoding::kUtf16Little;
}

// Text copied from a terminal may carry colour codes such as `ESC[1;32m`.
// Call at each `m`: removes the rest of a code from the end of `text`, and says if there was one.
bool DropColourCode(std::string& text) {
  const size_t bracket = text.find_last_not_of("0123456789;");
  if (bracket == std::string::npos || bracket == 0) return false;
  if (text.compare(bracket - 1, 2, "\x1B[") != 0) return false;
  text.erase(bracket - 1);
  return true;
}

char32_t Fold(char32_t c) {
  if (c < 0x80) return c;
  if (Within(c, U'！', U'～')) return c - U'！' + '!';
  if (Within(c, U'‘', U'‛')) return '\'';
  if (Within(c, U'“', U'‟') || c == U'«' || c == U'»') return '"';
  if (Within(c, U'‐', U'―') || c == U'−') return '-';
  if (c == U'×') return 'x';
  if (c == U'、') return ',';
  if (c == U'【') return '[';
  if (c == U'】') return ']';
  return c;
}

}  // namespace

absl::StatusOr<std::string> DecodeText(absl::string_view bytes) {
  if (absl::StartsWith(bytes, "PK\3\4") || absl::StartsWith(bytes, "\xD0\xCF\x11\xE0")) {
    return ErrorAt(1, "this is a binary workbook or archive, not text; save the moves as CSV");
  }
  const Encoding encoding = DetectEncoding(bytes);
  std::string text;
  text.reserve(bytes.size());
  for (char32_t previous = 0; !bytes.empty();) {
    const char32_t c = encoding == Encoding::kUtf8 ? TakeUtf8(bytes) : TakeUtf16(bytes, encoding);
    if (c == 0) {
      return ErrorAt(1 + CountLineEnds(text), "this is binary data, not UTF-8 or UTF-16 text");
    }
    if (!IsInvisible(c) && !(previous == '\r' && c == '\n') &&
        !(c == 'm' && DropColourCode(text))) {
      AppendUtf8(IsLineEnd(c) ? U'\n' : IsSpace(c) ? U' ' : c, text);
    }
    previous = c;
  }
  text.erase(text.find_last_not_of("\n\x1A") + 1);  // Ctrl-Z ends a DOS file.
  return text;
}

std::string FoldPunctuation(absl::string_view text) {
  std::string folded;
  folded.reserve(text.size());
  while (!text.empty()) AppendUtf8(Fold(TakeUtf8(text)), folded);
  return folded;
}

std::string Printable(absl::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const char32_t c = TakeUtf8(text);
    if (c < ' ' || Within(c, 0x7F, 0x9F) || IsLineEnd(c) || IsInvisible(c)) {
      absl::StrAppendFormat(&printable, "\\u%04x", uint32_t{c});
    } else {
      AppendUtf8(c, printable);
    }
  }
  return printable;
}

std::string Quote(absl::string_view text) {
  constexpr int kMaxCharacters = 40;
  absl::string_view rest = text;
  for (int i = 0; i < kMaxCharacters && !rest.empty(); ++i) TakeUtf8(rest);
  text.remove_suffix(rest.size());
  return absl::StrCat("\"", Printable(text), rest.empty() ? "\"" : "...\"");
}

}  // namespace tictactoe::formats
