tictactoe_test(engine_test
  SOURCES base/refusal_test.cc engine/clock_test.cc engine/game_test.cc engine/renju_test.cc
          engine/win_detection_test.cc
  LIBRARIES tictactoe_engine rapidcheck)
tictactoe_test(bot_test
  SOURCES bot/connect_four_test.cc bot/large_boards_test.cc bot/other_rules_test.cc
          bot/proofs_test.cc bot/review_test.cc bot/searches_test.cc bot/small_boards_test.cc
  LIBRARIES tictactoe_bot rapidcheck)
# Most of its time goes to plain minimax.
target_compile_options(bot_test PRIVATE -O1)
tictactoe_test(store_test
  SOURCES store/conformance_test.cc store/gathered_writes_test.cc store/in_flight_test.cc
          store/job_queue_test.cc store/opening_test.cc store/postgres_connection_test.cc
  LIBRARIES tictactoe_store tictactoe_test_support)
tictactoe_test(sessions_test
  SOURCES housekeeping/bot_players_test.cc housekeeping/housekeeping_test.cc queries/feed_test.cc
          sessions/model_test.cc sessions/offers_test.cc sessions/outages_test.cc sessions/referee_test.cc
  LIBRARIES tictactoe_housekeeping tictactoe_test_support)
tictactoe_test(auth_test SOURCES auth/secrets_test.cc LIBRARIES tictactoe_auth)
tictactoe_test(api_test SOURCES api/admission_test.cc LIBRARIES tictactoe_api tictactoe_housekeeping)
tictactoe_test(layers_test SOURCES layers_test.cc LIBRARIES tictactoe_test_support)
target_compile_definitions(layers_test PRIVATE
                           CHECK_INCLUDES="${PROJECT_SOURCE_DIR}/scripts/check-includes")

# These call the real server from outside.
tictactoe_test(server_test
  SOURCES call_log_test.cc readme_test.cc reload_test.cc server_test.cc time_test.cc
          api/api_test.cc api/limits_test.cc api/matches_test.cc api/reviews_test.cc
          api/rules_and_endings_test.cc api/seats_test.cc auth/access_test.cc
          grpc/resources_test.cc grpc/shutdown_test.cc grpc/streams_test.cc grpc/tls_test.cc
          http/connect_test.cc http/connections_test.cc
          store/bots_test.cc store/checked_load.cc store/copy_test.cc store/damage_test.cc
          store/durability_test.cc store/feed_promise_test.cc store/migration_test.cc
          store/pooler_test.cc store/postgres_failure_test.cc store/replicas_test.cc
          store/sqlite_failure_test.cc store/sqlite_log_test.cc store/stored_formats_test.cc
  LIBRARIES tictactoe::client tictactoe_test_caller tictactoe_test_support)
find_file(LIBFAKETIME libfaketimeMT.so.1 REQUIRED PATH_SUFFIXES faketime
          PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 /usr/lib)
add_dependencies(server_test tictactoe tictactoe-server)
target_compile_definitions(server_test PRIVATE COMPAT_FOLDER="${PROJECT_SOURCE_DIR}/tests/compat"
                           LIBFAKETIME="${LIBFAKETIME}" README="${PROJECT_SOURCE_DIR}/README.md"
                           HEALTH_CHECK="${PROJECT_SOURCE_DIR}/packaging/tictactoe-health-check")
