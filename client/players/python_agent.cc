#include "client/players/python_agent.h"

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "client/lib/status_macros.h"

namespace tictactoe::players {
namespace {

// The build quotes python_agent.py, so that an installed program needs no file beside it.
constexpr char kAdapterSource[] =
#include "python_agent.inc"
    ;
constexpr absl::Duration kTimeToTellLine = absl::Seconds(1);

// Empty if the line isn't a JSON object with a string under that key.
std::string TextAt(absl::string_view line, const char* key) {
  const auto object = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
  const auto text = object.find(key);
  return text != object.end() && text->is_string() ? text->get<std::string>() : "";
}

}  // namespace

absl::StatusOr<Command> PythonCommand(const std::string& file, const std::string& folder) {
  std::error_code ignored;
  const std::filesystem::path path = std::filesystem::absolute(file, ignored);
  if (!std::filesystem::is_regular_file(path, ignored)) return CantStart("No such file: " + file);
  // What it prints is unbuffered, and its folder gets no __pycache__.
  return Command{{"python3", "-u", "-B", "-c", kAdapterSource, path.string()},
                 folder.empty() ? path.parent_path().string() : folder};
}

PythonAgent::PythonAgent(const ProgramSetup& setup) : Agent(setup) {
  time_to_start_ = absl::ZeroDuration();
  if (!start_status_.ok()) return;
  start_status_ = AwaitLoad();
  process_->Signal(SIGSTOP);
}

absl::Status PythonAgent::AwaitLoad() {
  ASSIGN_OR_RETURN(const std::string line, AwaitAdapter());
  if (TextAt(line, "loaded") != "kaggle" || setup_.rules.gravity()) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "has no function named move, and as a Kaggle agent it can play only with gravity");
}

absl::StatusOr<Move> PythonAgent::AwaitMove() {
  ASSIGN_OR_RETURN(const std::string answer, AwaitAdapter());
  if (const std::optional<Move> move = ParseMove(answer)) return *move;
  return absl::AbortedError("wrote to the runner's pipe");
}

absl::StatusOr<std::string> PythonAgent::AwaitAdapter() {
  // Lines that aren't JSON are from a wrapper script around python3, or from sitecustomize.
  const auto is_json = [](absl::string_view line) { return nlohmann::json::accept(line); };
  const absl::StatusOr<std::string> line = Await(is_json);
  if (line.ok()) {
    if (const std::string error = TextAt(*line, "error"); !error.empty())
      return absl::AbortedError(error);
    return line;
  }
  const absl::Status quoted = WithLastWords(line.status());
  process_->BeginExchange();
  process_->Signal(SIGUSR1);
  const std::string place =
      TextAt(process_->AwaitLine(kTimeToTellLine, is_json).value_or(""), "interrupted");
  if (place.empty()) return quoted;
  return absl::Status(quoted.code(), absl::StrCat(line.status().message(), place));
}

}  // namespace tictactoe::players
