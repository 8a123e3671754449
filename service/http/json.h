#pragma once

// Between proto3's JSON and a message's bytes.

#include <string>

#include "absl/status/statusor.h"

namespace google::protobuf {
class Descriptor;
}

namespace tictactoe::service {

// An error says briefly what is wrong, and may quote bytes that aren't UTF-8.
absl::StatusOr<std::string> FromJson(const google::protobuf::Descriptor& type,
                                     absl::string_view json);

// With lowerCamelCase names, and zero values too.
absl::StatusOr<std::string> ToJson(const google::protobuf::Descriptor& type,
                                   absl::string_view bytes);

}  // namespace tictactoe::service
