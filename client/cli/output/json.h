#pragma once

// What --json prints. Each function returns one line of ASCII, with its newline.

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tictactoe/client.h"

namespace tictactoe::cli {

// With the proto's field names, and zero values too.
std::string JsonLine(const google::protobuf::Message& message);

std::string JsonLine(const absl::Status& error);

using Json = nlohmann::ordered_json;

// Bytes that aren't UTF-8 become U+FFFD.
std::string JsonObjectLine(const Json& json);

}  // namespace tictactoe::cli
