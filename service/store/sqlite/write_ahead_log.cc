#include "service/store/sqlite/write_ahead_log.h"

#include <fstream>
#include <optional>
#include <random>

namespace tictactoe::service {
namespace {

constexpr uint32_t kMaxSchemaChanges = 1024;

// The 32-bit number at that offset.
uint32_t WordAt(absl::string_view bytes, size_t offset, bool big_endian = true) {
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i)
    word = word << 8 | static_cast<uint8_t>(bytes[offset + (big_endian ? i : 3 - i)]);
  return word;
}

// Reads a log's frames in order. Like SQLite it stops at the first whose checksum is wrong, since
// that one was cut short by a crash, or is left over from an earlier use of the log.
class FrameReader {
 public:
  struct Frame {
    uint32_t page_number;
    std::string page;
  };

  explicit FrameReader(const std::string& path) : log_(path, std::ios::binary) {
    const std::string header = Read(kLogHeaderBytes);
    big_endian_sums_ = WordAt(header, 0) % 2 == 1;
    page_size_ = WordAt(header, 8);
    AddToChecksum(header.substr(0, 24));
    if (!ChecksumIsAt(header, 24) || page_size_ < 512 || page_size_ > 65536 || page_size_ % 8 != 0)
      log_.close();
  }

  std::optional<Frame> Next() {
    if (!log_.is_open()) return std::nullopt;
    const std::string header = Read(kFrameHeaderBytes);
    Frame frame{WordAt(header, 0), Read(page_size_)};
    AddToChecksum(header.substr(0, 8));
    AddToChecksum(frame.page);
    return log_ && ChecksumIsAt(header, 16) ? std::optional(std::move(frame)) : std::nullopt;
  }

 private:
  static constexpr size_t kLogHeaderBytes = 32;
  static constexpr size_t kFrameHeaderBytes = 24;

  std::string Read(size_t size) {
    std::string bytes(size, '\0');
    log_.read(bytes.data(), std::ssize(bytes));
    return bytes;
  }

  void AddToChecksum(absl::string_view bytes) {
    for (size_t at = 0; at < bytes.size(); at += 8) {
      first_sum_ += WordAt(bytes, at, big_endian_sums_) + second_sum_;
      second_sum_ += WordAt(bytes, at + 4, big_endian_sums_) + first_sum_;
    }
  }

  bool ChecksumIsAt(absl::string_view header, size_t offset) const {
    return WordAt(header, offset) == first_sum_ && WordAt(header, offset + 4) == second_sum_;
  }

  std::ifstream log_;
  bool big_endian_sums_ = false;
  uint32_t page_size_ = 0;
  uint32_t first_sum_ = 0;
  uint32_t second_sum_ = 0;
};

}  // namespace

FileHeader FileHeader::Parse(absl::string_view bytes) {
  return {.in_wal_mode = bytes[19] == 2, .cookie = WordAt(bytes, 40)};
}

bool CookieFollows(uint32_t later, uint32_t earlier) { return later - earlier < kMaxSchemaChanges; }

uint32_t RandomCookie() {
  // A new file and a `.backup` count from 1, and SQLite shows the cookie as a signed number.
  constexpr uint32_t kMargin = 1 << 20;
  std::random_device random;
  return std::uniform_int_distribution<uint32_t>(kMargin, INT32_MAX - kMargin)(random);
}

bool IsForeignLog(const std::string& log_path, const FileHeader& file) {
  // A log with no first page in it was written by another program, and can't be told from ours.
  bool has_first_page = false;
  FrameReader log(log_path);
  while (const std::optional<FrameReader::Frame> frame = log.Next()) {
    if (!file.in_wal_mode) return true;
    if (frame->page_number != 1) continue;
    if (CookieFollows(FileHeader::Parse(frame->page).cookie, file.cookie)) return false;
    has_first_page = true;
  }
  return has_first_page;
}

}  // namespace tictactoe::service
