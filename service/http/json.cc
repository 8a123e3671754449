#include "service/http/json.h"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

namespace protobuf = google::protobuf;

constexpr int kMaxDepth = 16;
constexpr int kMaxTokens = 20'000;  // The largest request that can succeed has about 3,000.
constexpr size_t kMaxFaultBytes = 300;
// Only under this prefix does protobuf know how a Duration is written.
constexpr char kTypeUrlPrefix[] = "type.googleapis.com";

absl::Status Fault(absl::string_view what, absl::string_view detail) {
  return absl::InvalidArgumentError(absl::StrCat(
      what, ": ",
      absl::StripAsciiWhitespace(absl::StripPrefix(detail, ": ").substr(0, kMaxFaultBytes))));
}

// Protobuf's own parser takes much that isn't JSON, and doesn't say where it stopped.
absl::Status CheckSyntax(absl::string_view json) {
  int tokens = 0;
  const auto keep_nothing = [&](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    if (depth > kMaxDepth)
      throw std::length_error(absl::StrCat("it nests more than ", kMaxDepth, " deep"));
    if (++tokens > kMaxTokens)
      throw std::length_error("it has over 20,000 keys, objects and arrays");
    return false;
  };
  try {
    std::ignore = nlohmann::json::parse(json, keep_nothing);
    return absl::OkStatus();
  } catch (const std::exception& error) {
    // The parser's own messages start with a code in brackets.
    const absl::string_view message = error.what();
    return Fault("the body is not usable JSON", message.substr(message.find(']') + 1));
  }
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

}  // namespace

absl::StatusOr<std::string> FromJson(const protobuf::Descriptor& type, absl::string_view json) {
  absl::ConsumePrefix(&json, "\uFEFF");
  RETURN_IF_ERROR(CheckSyntax(json));
  static const std::unique_ptr<protobuf::util::TypeResolver> types(
      protobuf::util::NewTypeResolverForDescriptorPool(kTypeUrlPrefix, type.file()->pool()));
  std::string bytes;
  const auto status = protobuf::util::JsonToBinaryString(
      types.get(), absl::StrCat(kTypeUrlPrefix, "/", type.full_name()), std::string(json), &bytes);
  if (!status.ok())
    return Fault(absl::StrCat("the JSON is not a ", type.name()), std::string(status.message()));
  return bytes;
}

absl::StatusOr<std::string> ToJson(const protobuf::Descriptor& type, absl::string_view bytes) {
  // Every watcher of a game is sent the same small message, and replies to moves differ little.
  constexpr size_t kMostBytesRemembered = 1024, kMostRemembered = 512;
  thread_local absl::flat_hash_map<std::pair<const protobuf::Descriptor*, std::string>, std::string>
      remembered;
  const bool small = bytes.size() <= kMostBytesRemembered;
  if (small) {
    if (const auto found = remembered.find({&type, std::string(bytes)}); found != remembered.end())
      return found->second;
  }

  const std::unique_ptr<protobuf::Message> message(
      protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
  protobuf::util::JsonPrintOptions options;
  PrintZeroValues(options);
  std::string json;
  if (!message->ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      !protobuf::util::MessageToJsonString(*message, &json, options).ok()) {
    return absl::InternalError("the reply can't be written as JSON");
  }
  if (!small) json.shrink_to_fit();  // A peer may leave it unread, and only its size is counted.
  if (remembered.size() == kMostRemembered) remembered.clear();
  if (small) remembered[{&type, std::string(bytes)}] = json;
  return json;
}

}  // namespace tictactoe::service
