add_library(tictactoe_match STATIC
  autoplay.cc engine_server.cc entrant.cc game_pairs.cc illegal_tries.cc match.cc openings.cc
  ratings.cc schedule.cc settings_label.cc sprt.cc stone_order.cc stored_games.cc)
target_link_libraries(tictactoe_match PUBLIC tictactoe::client tictactoe_players
                      PRIVATE absl::str_format tictactoe_formats Threads::Threads)
target_compile_definitions(tictactoe_match PRIVATE TICTACTOE_VERSION="${PROJECT_VERSION}")
