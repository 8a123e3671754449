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
    EXPECT_TRUE(keys.Find("+/v8-first")) << file;
    EXPECT_TRUE(keys.Find("second")) << file;
    EXPECT_FALSE(keys.Find("third")) << file;
  }
  EXPECT_EQ(ApiKeys::Parse("one\ncaf\xE9").status().message(),
            "line 2 has a key that is not all visible ASCII characters");
}

TEST(ApiKeys, HaveRolesAndNames) {
  const ApiKeys keys =
      ApiKeys::Parse("a\na admin the backend\nr\tReader\np  player  Zoë  #1 \r\n").value();
  EXPECT_EQ(keys.Find("a")->kind, CallerKind::kAdmin);
  EXPECT_EQ(keys.Find("r")->kind, CallerKind::kReader);
  EXPECT_EQ(keys.Find("p")->kind, CallerKind::kPlayer);
  EXPECT_EQ(keys.Find("p")->name, "Zoë  #1");
}

TEST(ApiKeys, ABadLineIsRefusedByItsNumberAndNeverQuoted) {
  for (const std::string& line : std::vector<std::string>{
           "secret secret", "secret player", "secret player " + std::string(65, 'n'),
           "secret player Zo\xEB", "first reader secret", "secret # comment"}) {
    const std::string error(ApiKeys::Parse("first\n\n" + line).status().message());
    EXPECT_TRUE(error.starts_with("line 3 ") && error.find("secret") == std::string::npos) << error;
  }
}

}  // namespace
}  // namespace tictactoe::service
