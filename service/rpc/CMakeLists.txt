find_package(OpenSSL REQUIRED)

add_library(tictactoe_health_proto STATIC)
tictactoe_generate(tictactoe_health_proto grpc/health/v1/health.proto)
target_link_libraries(tictactoe_health_proto PUBLIC protobuf::libprotobuf)
target_compile_options(tictactoe_health_proto PRIVATE -w)

add_library(tictactoe_rpc STATIC
  call.cc crypto.cc from_proto.cc handlers.cc loop.cc paging.cc play_call.cc server.cc to_proto.cc
  watch_call.cc)
target_link_libraries(tictactoe_rpc
  PUBLIC tictactoe_sessions tictactoe_proto absl::flat_hash_set
  PRIVATE tictactoe_health_proto gRPC::grpc++_reflection OpenSSL::Crypto)
