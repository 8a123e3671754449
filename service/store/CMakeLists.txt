find_package(PostgreSQL REQUIRED)
find_package(SQLite3 REQUIRED)

add_library(tictactoe_store STATIC
  memory_index.cc memory_store.cc open_store.cc postgres_connection.cc postgres_database.cc
  postgres_store.cc schema.cc sql_listings.cc sql_reads.cc sql_store.cc sql_writes.cc
  sqlite_database.cc sqlite_store.cc)
target_link_libraries(tictactoe_store
  PUBLIC tictactoe_engine absl::any_invocable absl::btree absl::inlined_vector Threads::Threads
  PRIVATE PostgreSQL::PostgreSQL
          # CMake 4.3 renamed it.
          $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
