add_library(tictactoe_engine STATIC game.cc line_counters.cc rules.cc run_lengths.cc timekeeper.cc)
target_link_libraries(tictactoe_engine
  PUBLIC absl::flat_hash_map absl::inlined_vector absl::span absl::statusor absl::strings)
