#include "service/auth/secrets.h"

#include <gtest/gtest.h>

namespace tictactoe::service {
namespace {

std::string Utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const char low = static_cast<char>(unit), high = static_cast<char>(unit >> 8);
    bytes += {big_endian ? high : low, big_endian ? low : high};
  }
  return bytes;
}

TEST(ApiKeys, AreTheSameHoweverTheFileWasSaved) {
  const std::u16string_view marked = u"\uFEFF+/v8-first\r\n# Zoë's\r\nsecond";
  for (const std::string& file :
       {std::string("+/v8-first\n# Zoë's\nsecond\n"),
        std::string("\uFEFF+/v8-first\r\n\uFEFFsecond\r\n"),
        std::string("+/v8-first\r# Zo\xEB\rsecond"), Utf16(marked, false), Utf16(marked, true)}) {
    const ApiKeys keys = ApiKeys::Parse(file).value();
    EXPECT_TRUE(keys.Contains("+/v8-first")) << file;
    EXPECT_TRUE(keys.Contains("second")) << file;
    EXPECT_FALSE(keys.Contains("third")) << file;
  }
  EXPECT_EQ(ApiKeys::Parse("one\ncaf\xE9").status().message(),
            "line 2 is not one key of visible ASCII characters");
}

}  // namespace
}  // namespace tictactoe::service
