find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# Makes the library tictactoe_FOLDER. SOURCES are relative to FOLDER.
function(tictactoe_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
  add_library(tictactoe_${folder} STATIC ${arg_SOURCES})
  target_link_libraries(tictactoe_${folder} ${arg_LINK})
endfunction()

tictactoe_layer(base
  SOURCES crypto.cc thread_pool.cc
  LINK PUBLIC absl::any_invocable absl::btree absl::cord absl::flat_hash_map absl::flat_hash_set
       absl::inlined_vector absl::span absl::statusor absl::strings Threads::Threads
       PRIVATE OpenSSL::Crypto)
tictactoe_layer(telemetry
  SOURCES log.cc metrics.cc
  LINK PUBLIC tictactoe_base PRIVATE prometheus-cpp::pull spdlog::spdlog)
tictactoe_layer(engine
  SOURCES game.cc offers.cc outages.cc position.cc renju.cc rules.cc run_lengths.cc timekeeper.cc
  LINK PUBLIC tictactoe_base)
tictactoe_layer(bot
  SOURCES bot.cc bot_pool.cc lookahead.cc ranking.cc review.cc search_board.cc solver.cc
          threat_search.cc threats.cc
          connect_four/book.cc connect_four/grid.cc connect_four/search.cc connect_four/solver.cc
          five/search.cc five/shape_board.cc five/shapes.cc
  LINK PUBLIC tictactoe_engine)
tictactoe_layer(store
  SOURCES open_store.cc stored_game.cc memory/memory_index.cc memory/memory_store.cc
          postgres/postgres_connection.cc postgres/postgres_database.cc postgres/postgres_store.cc
          postgres/postgres_url.cc
          sql/columns.cc sql/copy.cc sql/heartbeat.cc sql/job_queue.cc sql/migration.cc
          sql/read_batch.cc sql/schema.cc sql/searches.cc sql/sql_store.cc sql/worker.cc
          sql/write_batch.cc
          sqlite/gathered_writes.cc sqlite/sqlite_database.cc sqlite/sqlite_file.cc
          sqlite/sqlite_store.cc sqlite/write_ahead_log.cc
  LINK PUBLIC tictactoe_engine tictactoe_telemetry PRIVATE ICU::uc PostgreSQL::PostgreSQL
       # CMake 4.3 renamed it.
       $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
tictactoe_layer(sessions
  SOURCES bot_turns.cc damage.cc move_batch.cc referee.cc request_queue.cc service_clock.cc
          session.cc session_table.cc watch.cc
  LINK PUBLIC tictactoe_store PRIVATE tictactoe_bot absl::time)
tictactoe_layer(queries
  SOURCES pages.cc queries.cc reading.cc standings.cc
  LINK PUBLIC tictactoe_sessions)
tictactoe_layer(housekeeping
  SOURCES bot_players.cc housekeeper.cc
  LINK PUBLIC tictactoe_bot tictactoe_queries)
tictactoe_layer(auth
  SOURCES gatekeeper.cc secrets.cc
  LINK PUBLIC tictactoe_sessions PRIVATE ICU::uc)
tictactoe_layer(api
  SOURCES admission.cc analysis.cc from_proto.cc many_games.cc methods.cc paging.cc seats.cc
          to_proto.cc
  LINK PUBLIC tictactoe_auth tictactoe_bot tictactoe_queries tictactoe_proto)
tictactoe_layer(grpc
  SOURCES acceptor.cc call.cc health_call.cc loop.cc play_call.cc server.cc tls.cc unary_call.cc
          watch_call.cc
  LINK PUBLIC tictactoe_api
       PRIVATE absl::str_format absl::synchronization gRPC::grpc++_reflection OpenSSL::SSL)
tictactoe_layer(http
  SOURCES connect.cc exchange.cc gateway.cc gzip.cc json.cc origins.cc page.cc wire.cc
  LINK PUBLIC tictactoe_grpc
       PRIVATE absl::time Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL ZLIB::ZLIB)

set(web ${PROJECT_SOURCE_DIR}/client/web)
file(GLOB page_files CONFIGURE_DEPENDS ${web}/*.html ${web}/*.css ${web}/*.js ${web}/*.svg)
add_custom_command(OUTPUT page_files.cc DEPENDS http/embed_page.cmake ${page_files} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=page_files.cc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/http/embed_page.cmake)
target_sources(tictactoe_http PRIVATE page_files.cc)

# The bot's budgets count work, so an unoptimised search would take many times as long.
target_compile_options(tictactoe_bot PRIVATE -O2)

# Built only on request, and run only by hand: its output is in the repository.
add_executable(make_book EXCLUDE_FROM_ALL bot/connect_four/make_book.cc)
target_link_libraries(make_book PRIVATE tictactoe_bot)

# The grpc layer needs these types' headers. The program needs their objects, which a static
# library would leave out wherever only reflection looks them up.
add_subdirectory(grpc/described)
target_link_libraries(tictactoe_grpc PRIVATE tictactoe_described)

add_executable(tictactoe-server flags.cc main.cc secret_files.cc)
target_link_libraries(tictactoe-server
  PRIVATE tictactoe_http tictactoe_housekeeping tictactoe_described CLI11::CLI11 absl::time)
set_source_files_properties(flags.cc PROPERTIES
  COMPILE_DEFINITIONS TICTACTOE_VERSION="${PROJECT_VERSION}")
