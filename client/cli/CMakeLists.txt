find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# Everything but the command line's grammar.
add_library(tictactoe_cli STATIC
  delete.cc export.cc health.cc hint.cc list.cc move.cc new.cc play.cc replay.cc resign.cc show.cc
  watch.cc
  arguments.cc board.cc context.cc game_feed.cc json.cc match.cc player_input.cc player_pool.cc
  replay_report.cc requests.cc script_files.cc script_player.cc terminal.cc wording.cc)
target_link_libraries(tictactoe_cli
                      PUBLIC tictactoe::client tictactoe_formats
                      PRIVATE absl::str_format nlohmann_json::nlohmann_json Threads::Threads)

add_executable(tictactoe main.cc)
target_compile_definitions(tictactoe PRIVATE TICTACTOE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tictactoe PRIVATE tictactoe_cli absl::synchronization CLI11::CLI11)
