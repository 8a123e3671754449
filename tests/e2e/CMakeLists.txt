tictactoe_test(e2e_test
  SOURCES access_test.cc api_test.cc caller.cc checked_load.cc durability_test.cc limits_test.cc
          matches_test.cc replicas_test.cc server_test.cc shutdown_test.cc streams_test.cc
          stored_formats_test.cc tls_test.cc
  LIBRARIES tictactoe::client tictactoe_test_support)
add_dependencies(e2e_test tictactoe tictactoe-server)
target_compile_definitions(e2e_test PRIVATE COMPAT_FOLDER="${PROJECT_SOURCE_DIR}/tests/compat")
