#include "service/http/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

namespace tictactoe::service {

absl::StatusOr<std::string> Gunzip(absl::string_view bytes, size_t limit) {
  constexpr int kWithGzipHeader = 16;
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, MAX_WBITS + kWithGzipHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);

  std::string inflated;
  std::array<char, 4096> block;
  for (int result = Z_STREAM_END; result != Z_STREAM_END || stream.avail_in > 0;) {
    if (result == Z_STREAM_END) inflateReset(&stream);  // One gzip member may follow another.
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END)
      return absl::InvalidArgumentError("the body is not gzip, or is cut short");
    inflated.append(block.data(), block.size() - stream.avail_out);
    if (inflated.size() > limit) return absl::ResourceExhaustedError("it inflates past the limit");
  }
  return inflated;
}

}  // namespace tictactoe::service
