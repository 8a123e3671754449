#include "client/players/program_log.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "client/formats/text.h"

namespace tictactoe::players {
namespace {

// So that no entrant can fill the disk.
constexpr size_t kMaxLogBytes = 32 << 20;
// Enough for the trace of a crash.
constexpr size_t kTailBytes = 64 << 10;
constexpr char kStreamMarkers[] = {'>', '<', '!'};

}  // namespace

absl::Status ProgramLog::Open(const std::string& path) {
  file_.open(path, std::ios::app);
  if (file_.is_open()) return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("can't be logged in ", path, ": ", std::generic_category().message(errno)));
}

void ProgramLog::Add(int stream, absl::string_view bytes) {
  if (!file_.is_open()) return;
  std::string& held = held_[stream];
  held.append(bytes.data(), bytes.size());
  if (bytes_written_ > kMaxLogBytes) {
    held.erase(0, held.size() - std::min(held.size(), kTailBytes));
    return;
  }
  if (const size_t end = bytes.rfind('\n'); end != absl::string_view::npos) {
    const size_t unfinished = bytes.size() - end - 1;
    WriteLines(kStreamMarkers[stream], held.substr(0, held.size() - unfinished));
    held.erase(0, held.size() - unfinished);
  }
  if (bytes_written_ > kMaxLogBytes) WriteLines('#', "over 32 MiB, so only the ends follow");
}

void ProgramLog::Note(absl::string_view text) {
  if (!file_.is_open()) return;
  WriteHeld();
  WriteLines('#', text);
}

void ProgramLog::WriteHeld() {
  for (size_t stream = 0; stream < held_.size(); ++stream) {
    if (!held_[stream].empty())
      WriteLines(kStreamMarkers[stream], std::exchange(held_[stream], ""));
  }
}

void ProgramLog::WriteLines(char marker, absl::string_view lines) {
  const std::string lead =
      absl::FormatTime("%H:%M:%E3S ", absl::Now(), absl::LocalTimeZone()) + marker + " ";
  // Traces are often indented by tabs, which Printable would write as \x09.
  const std::string text = absl::StrReplaceAll(lines, {{"\r\n", "\n"}, {"\t", "    "}});
  for (const absl::string_view line : absl::StrSplit(absl::StripSuffix(text, "\n"), '\n')) {
    const std::string entry = absl::StrCat(lead, formats::Printable(line), "\n");
    file_ << entry;
    bytes_written_ += entry.size();
  }
  file_.flush();
}

}  // namespace tictactoe::players
