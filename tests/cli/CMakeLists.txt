tictactoe_test(cli_test SOURCES commands_test.cc export_test.cc play_test.cc replay_test.cc
               LIBRARIES tictactoe::client tictactoe_test_support)
target_compile_definitions(cli_test PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/client/examples")
add_dependencies(cli_test tictactoe tictactoe-server)
