#include "client/cli/output/json.h"

#include "client/lib/message_json.h"

namespace tictactoe::cli {

// Keeping to ASCII also keeps DEL and the C1 controls off the terminal.
std::string JsonObjectLine(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

std::string JsonLine(const google::protobuf::Message& message) {
  const absl::StatusOr<Json> json = MessageToJson(message);
  return json.ok() ? JsonObjectLine(*json) : JsonLine(json.status());
}

std::string JsonLine(const absl::Status& error) {
  std::string reason = ReasonOf(error);
  if (reason.empty()) reason = absl::StatusCodeToString(error.code());
  Json json;
  json["error"] = {{"reason", reason}, {"message", std::string{error.message()}}};
  return JsonObjectLine(json);
}

}  // namespace tictactoe::cli
