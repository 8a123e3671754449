find_package(nlohmann_json CONFIG REQUIRED)
set(examples ${PROJECT_SOURCE_DIR}/client/examples)

tictactoe_test(formats_test SOURCES formats/read_script_test.cc formats/write_test.cc
               LIBRARIES tictactoe_formats)
target_compile_definitions(formats_test PRIVATE TICTACTOE_EXAMPLES="${examples}")

tictactoe_test(client_test SOURCES lib/client_test.cc
               LIBRARIES tictactoe::client tictactoe_test_support)
add_dependencies(client_test tictactoe-server)

tictactoe_test(players_test SOURCES players/play_game_test.cc
               LIBRARIES tictactoe_players tictactoe_test_support)
add_dependencies(players_test tictactoe-server)

tictactoe_test(cli_test
  SOURCES cli/commands_test.cc cli/export_test.cc cli/golden_test.cc cli/import_test.cc
          cli/other_formats_test.cc cli/play_test.cc cli/players_test.cc cli/replay_test.cc
          cli/review_test.cc cli/rules_test.cc cli/seats_test.cc cli/terminal_test.cc
  LIBRARIES nlohmann_json::nlohmann_json tictactoe::client tictactoe_test_support)
target_compile_definitions(cli_test PRIVATE EXAMPLES_FOLDER="${examples}"
                           GOLDEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/cli/golden")
add_dependencies(cli_test tictactoe tictactoe-server)

tictactoe_test(match_test
  SOURCES match/agents_test.cc match/engines_test.cc match/match_test.cc match/parts_test.cc
          match/python_test.cc match/statistics_test.cc match/stone_order_test.cc
  LIBRARIES nlohmann_json::nlohmann_json tictactoe_match tictactoe_test_support)
target_compile_definitions(match_test PRIVATE
                           STAND_IN="${CMAKE_CURRENT_SOURCE_DIR}/match/stand_in.py")
add_dependencies(match_test tictactoe tictactoe-server)

# Debian's Python modules need Debian's Python.
foreach(suite calls chat_bot credentials faults package play_as)
  add_test(NAME SlowPython.${suite}
           COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/client/python
                   SERVER_PROGRAM=$<TARGET_FILE:tictactoe-server>
                   /usr/bin/python3 -m unittest ${suite}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/python)
endforeach()
