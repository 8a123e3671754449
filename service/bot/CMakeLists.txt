add_library(tictactoe_bot STATIC bot.cc field.cc lookahead.cc ranking.cc solver.cc threats.cc)
target_link_libraries(tictactoe_bot PUBLIC tictactoe_engine PRIVATE absl::flat_hash_set)
# The budgets count work, so an unoptimised search would take many times as long.
target_compile_options(tictactoe_bot PRIVATE -O2)
