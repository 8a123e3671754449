#include "client/formats/text.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace tictactoe::formats {
namespace {

bool Within(char32_t c, char32_t first, char32_t last) { return first <= c && c <= last; }

// Calls `visit(character, its bytes)` along the text. A malformed character is negative.
void ForEachCharacter(absl::string_view text, auto visit) {
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    UChar32 c = 0;
    U8_NEXT(text, end, text.size(), c);
    visit(c, text.substr(start, end - start));
  }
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

// The ASCII character that stands for this one, if any does.
char32_t Fold(char32_t c) {
  if (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029) return '\n';
  if (c == '\t' || c == '\n' || c == '\x1B') return c;
  if (c < ' ' || c == 0xFFFD || u_charType(static_cast<UChar32>(c)) == U_SPACE_SEPARATOR)
    return ' ';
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

std::optional<std::string> DecodeText(absl::string_view bytes, const std::string& charset) {
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode error = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &error);
  const icu::UnicodeString decoded(bytes.data(), size, marked ? marked : charset.c_str());
  if (decoded.isBogus()) return std::nullopt;
  std::string text = "\n";
  decoded.toUTF8String(text);
  // Without its NULs, UTF-16 that has no mark reads as well as any other text.
  std::erase(text, '\0');
  // Files that have been joined each bring their own mark.
  return absl::StrReplaceAll(text, {{"\n\uFEFF", "\n"}}).substr(1);
}

std::string Normalize(absl::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (' ' <= c && c <= '~') || c == '\n'; }))
    return std::string(text);
  std::string normal;
  UChar32 previous = 0;
  ForEachCharacter(text, [&](UChar32 c, absl::string_view character) {
    if (std::exchange(previous, c) == '\r' && c == '\n') return;
    if (u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return;
    if (c == 'm' && DropColourCode(normal)) return;
    if (const char32_t folded = Fold(c < 0 ? 0xFFFD : c); folded < 0x80) {
      normal.push_back(static_cast<char>(folded));
    } else {
      absl::StrAppend(&normal, character);
    }
  });
  return normal;
}

absl::string_view CharacterAt(absl::string_view text) {
  size_t end = 0;
  U8_FWD_1(text, end, text.size());
  return text.substr(0, end);
}

bool IsUtf8(absl::string_view text) {
  bool valid = true;
  ForEachCharacter(text, [&](UChar32 c, absl::string_view) { valid &= c >= 0; });
  return valid;
}

absl::string_view CutUtf8(absl::string_view text, size_t max_bytes) {
  text = text.substr(0, max_bytes);
  while (!IsUtf8(text)) text.remove_suffix(1);
  return text;
}

std::string Printable(absl::string_view text) {
  std::string printable;
  ForEachCharacter(text, [&](UChar32 c, absl::string_view character) {
    const bool unsafe = c < 0 ||
                        (U_GET_GC_MASK(c) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) ||
                        u_hasBinaryProperty(c, UCHAR_BIDI_CONTROL);
    if (!unsafe) return absl::StrAppend(&printable, character);
    for (const char byte : character)
      absl::StrAppend(&printable, "\\x", absl::Hex(byte & 0xFF, absl::kZeroPad2));
  });
  return printable;
}

size_t BytesThatFit(absl::string_view text, int columns) {
  size_t bytes = 0;
  ForEachCharacter(text, [&](UChar32 c, absl::string_view character) {
    const int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
    columns -=
        width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : u_charType(c) != U_NON_SPACING_MARK;
    if (columns >= 0) bytes += character.size();
  });
  return bytes;
}

std::string Quote(absl::string_view text) {
  constexpr int kMaxCharacters = 40;
  size_t end = 0;
  for (int i = 0; i < kMaxCharacters && end < text.size(); ++i) U8_FWD_1(text, end, text.size());
  return absl::StrCat("\"", Printable(text.substr(0, end)), end < text.size() ? "...\"" : "\"");
}

}  // namespace tictactoe::formats
