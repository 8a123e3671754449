# Standard types that the server uses, for its reflection service to describe. Only the server
# links them: in the client library they would clash with a user's own copies.
add_library(tictactoe_described OBJECT)
tictactoe_generate(tictactoe_described google/rpc/error_info.proto)
tictactoe_generate(tictactoe_described grpc/health/v1/health.proto GRPC)
target_link_libraries(tictactoe_described PUBLIC protobuf::libprotobuf gRPC::grpc++)
target_compile_options(tictactoe_described PRIVATE -w)
