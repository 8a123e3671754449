#include "service/http/connect.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "service/api/method.h"
#include "service/api/to_proto.h"
#include "service/base/refusal.h"
#include "service/base/status_macros.h"
#include "service/grpc/server.h"
#include "service/http/gzip.h"
#include "service/http/json.h"
#include "tictactoe/v1/error_details.pb.h"

namespace tictactoe::service {
namespace {

using google::protobuf::MethodDescriptor;
using Json = nlohmann::ordered_json;

constexpr size_t kFrameHeaderBytes = 5;
constexpr char kCompressedFlag = 1;
constexpr char kEndOfStreamFlag = 2;
constexpr size_t kMaxTimeoutDigits = 10;
constexpr char kUnparsable = '\xFF';
constexpr const char* kForwardedHeaders[] = {"authorization", "x-request-id", "traceparent"};

// Connect's name and HTTP status for each of gRPC's codes, in their order.
constexpr std::pair<const char*, int> kCodes[] = {{"", 200},
                                                  {"canceled", 499},
                                                  {"unknown", 500},
                                                  {"invalid_argument", 400},
                                                  {"deadline_exceeded", 504},
                                                  {"not_found", 404},
                                                  {"already_exists", 409},
                                                  {"permission_denied", 403},
                                                  {"resource_exhausted", 429},
                                                  {"failed_precondition", 400},
                                                  {"aborted", 409},
                                                  {"out_of_range", 400},
                                                  {"unimplemented", 501},
                                                  {"internal", 500},
                                                  {"unavailable", 503},
                                                  {"data_loss", 500},
                                                  {"unauthenticated", 401}};

std::string ContentType(bool streams, bool json) {
  return absl::StrCat("application/", streams ? "connect+" : "", json ? "json" : "proto");
}

// A frame is a byte of flags, and the length of its payload in four, the highest first.
std::string Framed(char flags, absl::string_view payload) {
  std::string frame(1, flags);
  for (const int shift : {24, 16, 8, 0}) frame += static_cast<char>(payload.size() >> shift);
  return absl::StrCat(frame, payload);
}

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json ErrorObject(const GrpcEvent& event, const std::string& fault) {
  std::string message(event.end->message());
  if (!fault.empty()) {
    const std::string invalid = absl::StrCat(reason::kInvalidRequest.name, ": ");
    message =
        message.starts_with(invalid) ? invalid + fault : absl::StrCat(message, "; also, ", fault);
  }
  Json error = {{"code", kCodes[static_cast<int>(event.end->code())].first}, {"message", message}};
  v1::StatusDetails status;
  if (!status.ParseFromString(event.error_details)) return error;
  for (const google::protobuf::Any& any : status.details()) {
    Json detail = {{"type", any.type_url().substr(any.type_url().rfind('/') + 1)}};
    const std::string padded = absl::Base64Escape(any.value());
    detail["value"] = padded.substr(0, padded.find('='));
    if (v1::ErrorInfo info; info.ParseFromString(any.value()))
      detail["debug"] = {{"reason", info.reason()}, {"domain", info.domain()}};
    error["details"].push_back(std::move(detail));
  }
  return error;
}

// In lower case.
std::string EncodingOf(const HttpRequest& http, bool streams) {
  const absl::string_view name =
      http.Header(streams ? "connect-content-encoding" : "content-encoding");
  return name.empty() ? "identity" : absl::AsciiStrToLower(name);
}

// The message in the body, inflated if it is compressed. RESOURCE_EXHAUSTED if that takes it past
// `limit` bytes.
absl::StatusOr<std::string> MessageIn(const HttpRequest& http, bool streams, size_t limit) {
  const bool gzip = EncodingOf(http, streams) == "gzip";
  if (!streams) return gzip ? Gunzip(http.body, limit) : http.body;
  const absl::string_view payload = absl::ClippedSubstr(http.body, kFrameHeaderBytes);
  if (gzip && http.body == Framed(kCompressedFlag, payload)) return Gunzip(payload, limit);
  if (http.body == Framed(0, payload)) return std::string(payload);
  return absl::InvalidArgumentError(
      "the body must be one frame: a zero byte, or a 1 with Connect-Content-Encoding: gzip, the "
      "message's length in four bytes, and the message");
}

// Fills in what the headers and the body say. RESOURCE_EXHAUSTED if the message is too large. Any
// other error's message is the call's fault.
absl::Status ReadCall(const HttpRequest& http, const ConnectReply& reply, GrpcRequest& request) {
  for (const char* name : kForwardedHeaders) {
    const absl::string_view value = http.Header(name);
    if (!value.empty() && std::ranges::all_of(value, absl::ascii_isprint))
      request.metadata.emplace_back(name, value);
  }
  if (const absl::string_view version = http.Header("connect-protocol-version");
      !version.empty() && version != "1") {
    return absl::InvalidArgumentError("Connect-Protocol-Version must be 1");
  }
  if (const absl::string_view timeout = http.Header("connect-timeout-ms"); !timeout.empty()) {
    uint64_t milliseconds = 0;
    if (timeout.size() > kMaxTimeoutDigits || !absl::SimpleAtoi(timeout, &milliseconds)) {
      return absl::InvalidArgumentError(
          "Connect-Timeout-Ms must be a whole number of up to 10 digits");
    }
    request.timeout = std::chrono::milliseconds(milliseconds);
  }
  ASSIGN_OR_RETURN(request.message, MessageIn(http, request.streams, kMaxRequestBytes));
  if (!reply.json) return absl::OkStatus();
  ASSIGN_OR_RETURN(request.message, FromJson(*reply.method->input_type(), request.message));
  return absl::OkStatus();
}

}  // namespace

void ConnectReply::Encode(GrpcEvent& event) const {
  if (!json || !event.message) return;
  absl::StatusOr<std::string> text = ToJson(*method->output_type(), event.message->Flatten());
  if (text.ok()) {
    event.message = absl::Cord(*std::move(text));
  } else {
    event = EndWith(text.status());
  }
}

HttpResponse ConnectReply::Unary(const GrpcEvent& event) const {
  if (!event.message) {
    return {kCodes[static_cast<int>(event.end->code())].second,
            {{"Content-Type", "application/json"}},
            absl::Cord(Dump(ErrorObject(event, fault)))};
  }
  return {200, {{"Content-Type", ContentType(false, json)}}, *event.message};
}

HttpResponse ConnectReply::StreamHead() const {
  return {200, {{"Content-Type", ContentType(true, json)}}};
}

std::string ConnectReply::Frame(const GrpcEvent& event) const {
  if (event.message) return Framed(0, std::string(*event.message));
  return Framed(kEndOfStreamFlag,
                event.end->ok() ? "{}" : Dump({{"error", ErrorObject(event, fault)}}));
}

const Method* FindMethod(absl::string_view path) {
  static const std::string prefix =
      absl::StrCat("/", Methods().front().descriptor.service()->full_name(), "/");
  if (!absl::ConsumePrefix(&path, prefix)) return nullptr;
  for (const Method& method : Methods()) {
    if (method.name == path) return &method;
  }
  return nullptr;
}

std::variant<ConnectCall, HttpResponse> Translate(const HttpRequest& request, const Method* rpc) {
  if (rpc == nullptr)
    return HttpResponse::Text(
        404, "There is no such page or RPC. Calls go to /tictactoe.v1.GameService/NAME.");
  if (request.method != "POST") {
    HttpResponse refusal = HttpResponse::Text(405, "A call must be a POST.");
    refusal.headers.emplace_back("Allow", "POST");
    return refusal;
  }
  const MethodDescriptor* method = &rpc->descriptor;
  const absl::string_view header = request.Header("content-type");
  const std::string type =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(header.substr(0, header.find(';'))));
  // A caller who tries a client stream as a unary call should learn that neither works.
  const bool streams =
      method->client_streaming() ? absl::StrContains(type, '+') : method->server_streaming();
  if (type != ContentType(streams, true) && type != ContentType(streams, false)) {
    return HttpResponse::Text(415, absl::StrCat("Content-Type must be ", ContentType(streams, true),
                                                " or ", ContentType(streams, false), "."));
  }

  ConnectCall call{{.path = request.path, .streams = streams}, {method, type.ends_with("json")}};
  const std::string encoding = EncodingOf(request, streams);
  if (method->client_streaming() || (encoding != "identity" && encoding != "gzip")) {
    const GrpcEvent end = EndWith(absl::UnimplementedError(
        method->client_streaming() ? "this RPC needs gRPC"
                                   : "the supported encodings are gzip and identity"));
    if (!streams) return call.reply.Unary(end);
    HttpResponse response = call.reply.StreamHead();
    response.body = call.reply.Frame(end);
    return response;
  }
  const absl::Status read = ReadCall(request, call.reply, call.request);
  if (absl::IsResourceExhausted(read)) return HttpResponse::TooLarge();
  if (!read.ok()) {
    call.request.message = std::string(1, kUnparsable);
    call.reply.fault = std::string(read.message());
  }
  return call;
}

bool MayLastLong(const Method* rpc) {
  return rpc != nullptr && (rpc->is_stream() || rpc->access == kReviewsGame);
}

bool HasMessageOver(const HttpRequest& request, size_t size) {
  if (request.body.size() > size) return true;
  for (const bool streams : {false, true}) {
    if (EncodingOf(request, streams) != "gzip") continue;
    if (absl::IsResourceExhausted(MessageIn(request, streams, size).status())) return true;
  }
  return false;
}

GrpcEvent EndWith(const absl::Status& refusal) {
  return {.end = refusal, .error_details = ErrorDetails(refusal)};
}

}  // namespace tictactoe::service
