#include "client/cli/output/json.h"

#include <google/protobuf/util/json_util.h>

#include <nlohmann/json.hpp>

namespace tictactoe::cli {
namespace {

// Protobuf 26 renamed the option.
template <typename Options>
void PrintZeroValues(Options& options) {
  if constexpr (requires { options.always_print_fields_with_no_presence; }) {
    options.always_print_fields_with_no_presence = true;
  } else {
    options.always_print_primitive_fields = true;
  }
}

}  // namespace

// Keeping to ASCII also keeps DEL and the C1 controls off the terminal.
std::string JsonObjectLine(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

std::string JsonLine(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  PrintZeroValues(options);
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) return JsonLine(absl::InternalError(status.ToString()));
  return JsonObjectLine(Json::parse(text));
}

std::string JsonLine(const absl::Status& error) {
  std::string reason = ReasonOf(error);
  if (reason.empty()) reason = absl::StatusCodeToString(error.code());
  Json json;
  json["error"] = {{"reason", reason}, {"message", std::string{error.message()}}};
  return JsonObjectLine(json);
}

}  // namespace tictactoe::cli
