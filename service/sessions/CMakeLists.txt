add_library(tictactoe_sessions STATIC
  move_batch.cc referee.cc session.cc session_table.cc watch.cc)
target_link_libraries(tictactoe_sessions PUBLIC tictactoe_store absl::hash)
