#include "service/rpc/call.h"

#include "service/rpc/to_proto.h"

namespace tictactoe::service {

absl::Status Call::Admit() const { return loop().draining() ? ShuttingDown() : absl::OkStatus(); }

absl::Status Call::Parse(google::protobuf::Message& request) {
  using Traits = grpc::SerializationTraits<google::protobuf::Message>;
  if (Traits::Deserialize(&request_bytes_, &request).ok()) return absl::OkStatus();
  return Refusal(reason::kInvalidRequest,
                 "the request is not a well-formed message with its text in UTF-8");
}

grpc::Status ToGrpc(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  return {static_cast<grpc::StatusCode>(status.raw_code()), std::string(status.message()),
          ErrorDetails(status)};
}

}  // namespace tictactoe::service
