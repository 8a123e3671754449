#include "client/cli/output/json.h"

#include <google/protobuf/util/json_util.h>

#include <nlohmann/json.hpp>

namespace tictactoe::cli {
namespace {

using Json = nlohmann::ordered_json;

// Keeping to ASCII also keeps DEL and the C1 controls off the terminal.
std::string Line(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

// Protobuf 26 renamed the option.
template <typename Options>
void PrintZeroValues(Options& options) {
  if constexpr (requires { options.always_print_fields_with_no_presence; }) {
    options.always_print_fields_with_no_presence = true;
  } else {
    options.always_print_primitive_fields = true;
  }
}

const char* StateName(v1::GameState state) {
  if (state == v1::GAME_STATE_WON) return "won";
  return state == v1::GAME_STATE_DRAWN ? "drawn" : "in_progress";
}

}  // namespace

std::string JsonLine(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  PrintZeroValues(options);
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) return JsonLine(absl::InternalError(status.ToString()));
  return Line(Json::parse(text));
}

std::string JsonLine(const absl::Status& error) {
  std::string reason = ReasonOf(error);
  if (reason.empty()) reason = absl::StatusCodeToString(error.code());
  Json json;
  json["error"] = {{"reason", reason}, {"message", std::string{error.message()}}};
  return Line(json);
}

std::string ScriptJsonLine(const std::string& game_id, const std::string& script) {
  return Line({{"game_id", game_id}, {"script", script}});
}

std::string JsonLine(const std::string& file, const Replayed& replayed) {
  const v1::GameStatus& status = replayed.game.status();
  Json outputs = Json::array();
  for (const AcceptedMove& move : replayed.moves) outputs.push_back(move.winner);
  Json json = {{"file", file},
               {"game_id", replayed.game.game_id()},
               {"outputs", std::move(outputs)},
               {"state", StateName(status.state())},
               {"winner", status.winner()},
               {"move_count", status.move_count()}};
  if (const std::optional<Stop>& stop = replayed.stop) {
    json["error"] = {{"reason", ReasonOf(stop->error)}, {"move", stop->move}, {"line", stop->line}};
  }
  return Line(json);
}

}  // namespace tictactoe::cli
