find_package(OpenSSL REQUIRED)

add_subdirectory(described)

add_library(tictactoe_rpc STATIC
  bot_pool.cc call.cc crypto.cc from_proto.cc handlers.cc loop.cc paging.cc play_call.cc server.cc
  to_proto.cc watch_call.cc)
target_link_libraries(tictactoe_rpc
  PUBLIC tictactoe_bot tictactoe_sessions tictactoe_proto absl::flat_hash_set
  PRIVATE gRPC::grpc++_reflection OpenSSL::Crypto)
