add_library(tictactoe_sessions STATIC
  game_list.cc housekeeper.cc move_batch.cc referee.cc session.cc session_table.cc watch.cc
  watched_games.cc)
target_link_libraries(tictactoe_sessions PUBLIC tictactoe_store absl::flat_hash_set absl::hash)
