add_library(tictactoe_players STATIC
  bot_player.cc child_process.cc engine_player.cc gomocup_engine.cc move_history.cc play_game.cc
  player_clock.cc)
target_link_libraries(tictactoe_players PUBLIC tictactoe::client PRIVATE tictactoe_formats)
