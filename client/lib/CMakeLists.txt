find_package(OpenSSL REQUIRED)

add_library(tictactoe_client STATIC
            client.cc connect_failure.cc credentials.cc loopback.cc play_stream.cc
            server_pool.cc transport.cc watch.cc)
add_library(tictactoe::client ALIAS tictactoe_client)
target_include_directories(tictactoe_client
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tictactoe_client
                      PUBLIC tictactoe_proto absl::statusor absl::strings absl::time
                      PRIVATE absl::cord absl::function_ref OpenSSL::SSL)
target_compile_features(tictactoe_client PUBLIC cxx_std_20)
set_target_properties(tictactoe_client PROPERTIES POSITION_INDEPENDENT_CODE ON)
