find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

add_subdirectory(described)

add_library(tictactoe_rpc STATIC
  bot_pool.cc call.cc crypto.cc from_proto.cc gatekeeper.cc handlers.cc health_call.cc log.cc loop.cc metrics.cc
  paging.cc play_call.cc seat_limits.cc secrets.cc server.cc tls.cc to_proto.cc watch_call.cc)
target_link_libraries(tictactoe_rpc
  PUBLIC tictactoe_bot tictactoe_sessions tictactoe_proto absl::flat_hash_set
  PRIVATE tictactoe_described gRPC::grpc++_reflection OpenSSL::Crypto prometheus-cpp::pull spdlog::spdlog)
