#include "client/formats/reading.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/formats/text.h"

namespace tictactoe::formats {

bool Reading::IsUndecoded(absl::string_view typed) const {
  return has_undecoded_bytes_ && absl::StrContains(typed, kUndecoded);
}

void Reading::WarnIfUndecoded(int line, absl::string_view typed) {
  if (!IsUndecoded(typed)) return;
  Warn(line, "this line is not UTF-8, and what isn't was read as a space, though it may be a ",
       "dash; save the file as UTF-8");
}

std::string Reading::Normalized(int line, absl::string_view typed) {
  WarnIfUndecoded(line, typed);
  return std::string(absl::StripAsciiWhitespace(Normalize(typed)));
}

absl::StatusOr<std::string> Reading::Verbatim(int line, absl::string_view typed) const {
  if (!options.importing || !IsUndecoded(typed)) return std::string(typed);
  return ErrorAt(line, Quote(typed), " is not UTF-8, so its letters aren't known; save the file ",
                 "as UTF-8");
}

absl::Status Reading::DoubtOrigin(int line) {
  constexpr absl::string_view kDoubt =
      "this move is just off the board, so the file seems to count from 1; pass --from-one";
  if (options.importing) return ErrorAt(line, kDoubt);
  Warn(line, kDoubt);
  return absl::OkStatus();
}

absl::Status Reading::CheckSize(const Record& game) {
  constexpr size_t kMaxBytes = size_t{512} << 20;
  bytes_of_games_ += game.steps.size() * sizeof(Step) + game.players[0].size() +
                     game.players[1].size() + game.date.size() + game.note.size() +
                     (game.rules.opening ? game.rules.opening->size() * sizeof(Move) : 0);
  if (bytes_of_games_ <= kMaxBytes) return absl::OkStatus();
  return ErrorAt(game.line, "the games are over the limit of 512 MiB once they are read");
}

}  // namespace tictactoe::formats
