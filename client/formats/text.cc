#include "client/formats/text.h"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/formats/fields.h"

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

// The formats are ASCII. So U+FFFD, which stands for a byte of another encoding such as a no-break
// space in Windows-1252, can only be a separator. So can a stray control character.
bool ReadsAsSpace(UChar32 c) {
  return c == 0xFFFD || u_charType(c) == U_SPACE_SEPARATOR ||
         (c < ' ' && !absl::StrContains("\t\n\r\x1B", static_cast<char>(c)));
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
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode error = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &error);
  std::string decoded;
  icu::UnicodeString(bytes.data(), size, marked ? marked : "UTF-8").toUTF8String(decoded);

  std::string text;
  ForEachCharacter(decoded, [&](UChar32 c, absl::string_view character) {
    // Without its NULs, UTF-16 that has no mark reads as well as any other text.
    if (c == 0 || u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return;
    if (c != 'm' || !DropColourCode(text))
      absl::StrAppend(&text, ReadsAsSpace(c) ? " " : character);
  });
  return absl::StrReplaceAll(
      text, {{"\r\n", "\n"}, {"\r", "\n"}, {"\u0085", "\n"}, {"\u2028", "\n"}, {"\u2029", "\n"}});
}

std::string FoldPunctuation(absl::string_view text) {
  std::string folded;
  ForEachCharacter(text, [&](UChar32 c, absl::string_view character) {
    const char32_t plain = Fold(c);
    plain < 0x80 ? folded.push_back(static_cast<char>(plain)) : absl::StrAppend(&folded, character);
  });
  return folded;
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
