#include "client/cli/oldest_first.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "client/cli/output/refusal.h"
#include "client/lib/status_macros.h"
#include "client/match/stored_games.h"

namespace tictactoe::cli {
namespace {

absl::Status TemporaryFileError() {
  return Refusal(absl::StatusCode::kFailedPrecondition, kNoTemporaryFile,
                 "can't write the list of games to /tmp: ", std::generic_category().message(errno));
}

}  // namespace

absl::Status ForEachOldestFirst(const Client& client, v1::ListGamesRequest request,
                                absl::FunctionRef<bool(const v1::Game&)> use) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file) return TemporaryFileError();
  // Each page is followed by its size, so that the file can be read from its end.
  int64_t end = 0, size = 0;
  const auto append = [&](const v1::ListGamesResponse& page) {
    std::string bytes = page.SerializeAsString();
    size = std::ssize(bytes);
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
    end += std::ssize(bytes);
    const bool is_written = std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1;
    return is_written ? absl::OkStatus() : TemporaryFileError();
  };
  RETURN_IF_ERROR(match::ForEachPage(client, std::move(request), append));

  const auto take_last = [&](void* into, int64_t count) {
    end -= count;
    return std::fseek(file.get(), end, SEEK_SET) == 0 &&
           std::cmp_equal(std::fread(into, 1, count, file.get()), count);
  };
  while (end > 0) {
    if (!take_last(&size, sizeof size)) return TemporaryFileError();
    std::string bytes(size, '\0');
    v1::ListGamesResponse page;
    if (!take_last(bytes.data(), size) || !page.ParseFromString(bytes)) return TemporaryFileError();
    for (auto game = page.games().rbegin(); game != page.games().rend(); ++game) {
      if (!use(*game)) return absl::OkStatus();
    }
  }
  return absl::OkStatus();
}

}  // namespace tictactoe::cli
