find_package(nlohmann_json CONFIG REQUIRED)

file(READ python_agent.py adapter)
file(CONFIGURE OUTPUT python_agent.inc CONTENT "R\"python(@adapter@)python\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS python_agent.py)

add_library(tictactoe_players STATIC
  agent.cc bot_player.cc child_process.cc command.cc gomocup_engine.cc legal_moves.cc
  move_history.cc play_game.cc player_clock.cc program_log.cc program_player.cc python_agent.cc
  supervisor.cc)
target_include_directories(tictactoe_players PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tictactoe_players PUBLIC tictactoe::client
                      PRIVATE nlohmann_json::nlohmann_json tictactoe_formats)
