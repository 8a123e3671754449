#include "client/formats/read/sgf_syntax.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/words.h"
#include "client/formats/read/readers.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// Some programs put each move in a variation of its own.
constexpr int kMaxVariationDepth = 10'000;

class Scanner {
 public:
  explicit Scanner(absl::string_view text) : rest_(text) {}

  // Skips whatever stands between games.
  bool FindGame(Reading& reading) {
    for (bool warned = false;
         !rest_.empty() && !(rest_.front() == '(' && IsSgf(Normalize(rest_.substr(0, 100))));
         SkipCharacter()) {
      if (IsAmong(rest_.substr(0, 2), "B[ W[") && !std::exchange(warned, true))
        reading.Warn(line_, "these moves were skipped, as they are outside any game's brackets");
    }
    return !rest_.empty();
  }

  // The properties of the game that has been found, without those of its other variations.
  absl::StatusOr<std::vector<SgfProperty>> TakeMainLine() {
    const int start = line_;
    std::vector<SgfProperty> properties;
    std::string name;
    bool on_main_line = true;
    for (int depth = 0; !rest_.empty();) {
      if (absl::ascii_isalpha(rest_.front())) {
        name = TakeName();
        continue;
      }
      const int line = line_;
      const absl::string_view character = SkipCharacter();
      const char sign = character.front();
      if (sign == '[' && !name.empty()) {
        const std::optional<absl::string_view> value = TakeValue();
        if (!value) return ErrorAt(line, "the value of ", Quote(name), " has no ]");
        if (on_main_line) properties.push_back({name, *value, line});
      } else if (sign == '(' || sign == ')' || sign == ';') {
        name.clear();
        depth += (sign == '(') - (sign == ')');
        on_main_line &= sign != ')';
        if (depth == 0) return properties;
        if (depth > kMaxVariationDepth)
          return ErrorAt(line, "variations nest more than 10,000 deep");
      } else if (!Trim(Normalize(character)).empty()) {
        return ErrorAt(line, "expected a property such as B[hh], not ",
                       Quote(absl::StrCat(character, TakeUntil(rest_, "\r\n"))));
      }
    }
    return ErrorAt(start, "this game has no closing bracket, so the file may be cut short");
  }

  int line() const { return line_; }

 private:
  absl::string_view Skip(size_t size) {
    const absl::string_view skipped = rest_.substr(0, size);
    rest_.remove_prefix(skipped.size());
    line_ += CountLineEnds(skipped);
    return skipped;
  }

  absl::string_view SkipCharacter() {
    return Skip(absl::StartsWith(rest_, "\r\n") ? 2 : CharacterAt(rest_).size());
  }

  // In older files only the capitals count, as in `AddBlack`.
  std::string TakeName() {
    std::string name(Skip(std::ranges::find_if_not(rest_, absl::ascii_isalpha) - rest_.begin()));
    if (name.size() > 2) std::erase_if(name, absl::ascii_islower);
    return absl::AsciiStrToUpper(name.substr(0, 3));
  }

  // A backslash makes the next character plain.
  std::optional<absl::string_view> TakeValue() {
    size_t end = 0;
    while (end < rest_.size() && rest_[end] != ']') end += rest_[end] == '\\' ? 2 : 1;
    return end < rest_.size() ? std::optional(Skip(end + 1).substr(0, end)) : std::nullopt;
  }

  absl::string_view rest_;
  int line_ = 1;
};

}  // namespace

bool IsSgf(absl::string_view text) {
  text = Trim(text);
  if (!absl::ConsumePrefix(&text, "(") || !absl::ConsumePrefix(&(text = Trim(text)), ";"))
    return false;
  text = Trim(text);
  return !text.empty() && (absl::ascii_isalpha(text[0]) || text[0] == ';' || text[0] == '(');
}

absl::StatusOr<std::string> SgfCharset(absl::string_view bytes) {
  std::string charset;
  if (!IsSgf(bytes) || std::ranges::all_of(bytes, absl::ascii_isascii)) return "UTF-8";
  // CA is a property of a game's first node, so another property or the node's `;` is before it.
  for (size_t at = 0; (at = bytes.find("CA[", at)) != bytes.npos;) {
    const bool is_property = absl::StrContains("];\r\n\t ", bytes[at - 1]);
    absl::string_view rest = bytes.substr(at += 3, 40);
    const absl::string_view name = Trim(TakeUntil(rest, "]"));
    if (!is_property || name.empty()) continue;
    if (!charset.empty() && Plain(name) != Plain(charset)) {
      return ErrorAt(1 + CountLineEnds(bytes.substr(0, at)), "this game is in ", Quote(name),
                     " and an earlier one in ", Quote(charset), "; put them in separate files");
    }
    charset = std::string(name);
  }
  return charset.empty() ? "UTF-8" : charset;
}

absl::Status ForEachSgfGame(
    absl::string_view typed, Reading& reading,
    absl::FunctionRef<absl::Status(int line, const std::vector<SgfProperty>&)> use) {
  for (Scanner scanner(typed); scanner.FindGame(reading);) {
    const int line = scanner.line();
    ASSIGN_OR_RETURN(const std::vector<SgfProperty> properties, scanner.TakeMainLine());
    RETURN_IF_ERROR(use(line, properties));
  }
  return absl::OkStatus();
}

}  // namespace tictactoe::formats
