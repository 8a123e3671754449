#include "service/telemetry/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace tictactoe::service {
namespace {

constexpr spdlog::level::level_enum kLevels[] = {spdlog::level::info, spdlog::level::warn,
                                                 spdlog::level::err};
constexpr size_t kQueuedLines = 4096;

spdlog::logger& Logger() {
  static const std::shared_ptr<spdlog::logger> logger = [] {
    spdlog::init_thread_pool(kQueuedLines, 1);
    auto made = spdlog::create_async_nb<spdlog::sinks::stderr_sink_mt>("tictactoe");
    made->set_pattern("time=%Y-%m-%dT%H:%M:%S.%eZ level=%l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return *logger;
}

}  // namespace

void SetLogLevel(LogLevel lowest) { Logger().set_level(kLevels[static_cast<int>(lowest)]); }

void Log(LogLevel level, absl::string_view event,
         std::initializer_list<std::pair<absl::string_view, absl::string_view>> fields) {
  std::string line = absl::StrCat("event=", event);
  for (const auto& [name, value] : fields) {
    absl::StrAppend(&line, " ", name, "=\"", absl::CHexEscape(value), "\"");
  }
  Logger().log(kLevels[static_cast<int>(level)], spdlog::string_view_t(line));
}

void LogProgress(absl::string_view event, int64_t done_before, int64_t done, int64_t total) {
  if (total == 0 || 10 * done / total == 10 * done_before / total) return;
  Log(LogLevel::kInfo, event, {{"done", absl::StrCat(done)}, {"total", absl::StrCat(total)}});
}

}  // namespace tictactoe::service
