find_package(benchmark CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(engine_bench engine_bench.cc)
target_link_libraries(engine_bench PRIVATE tictactoe_bot benchmark::benchmark_main)

add_executable(connect_four_bench connect_four_bench.cc)
target_link_libraries(connect_four_bench PRIVATE tictactoe_bot)

add_executable(floor_server floor_server.cc)
target_link_libraries(floor_server PRIVATE tictactoe_proto absl::synchronization)

add_executable(service_bench
  bots.cc bystander.cc fairness.cc games.cc http_callers.cc latency.cc load.cc main.cc rates.cc
  readers.cc report.cc results.cc reviews.cc scale.cc subject.cc watchers.cc
  # The support library is not optimised, and this file is on the path that is timed.
  ../support/http_caller.cc)
target_link_libraries(service_bench PRIVATE
  tictactoe_formats tictactoe_test_caller tictactoe_test_support absl::str_format
  absl::synchronization nlohmann_json::nlohmann_json)
target_compile_definitions(service_bench PRIVATE PEER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/peer.js"
                           COMPAT_FOLDER="${PROJECT_SOURCE_DIR}/tests/compat")
add_dependencies(service_bench engine_bench floor_server tictactoe tictactoe-server)
