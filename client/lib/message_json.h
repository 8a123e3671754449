#pragma once

// For the CLI and its players. The library itself doesn't depend on nlohmann's.

#include <google/protobuf/util/json_util.h>

#include <nlohmann/json.hpp>
#include <string>

#include "absl/status/statusor.h"

namespace tictactoe {

// With the proto's field names, and zero values too.
inline absl::StatusOr<nlohmann::ordered_json> MessageToJson(
    const google::protobuf::Message& message) {
  // Protobuf 26 renamed the option.
  const auto print_zero_values = [](auto& options) {
    if constexpr (requires { options.always_print_fields_with_no_presence; }) {
      options.always_print_fields_with_no_presence = true;
    } else {
      options.always_print_primitive_fields = true;
    }
  };
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  print_zero_values(options);
  std::string text;
  const auto status = google::protobuf::util::MessageToJsonString(message, &text, options);
  if (!status.ok()) return absl::InternalError(status.ToString());
  return absl::StatusOr<nlohmann::ordered_json>(absl::in_place,
                                                nlohmann::ordered_json::parse(text));
}

}  // namespace tictactoe
