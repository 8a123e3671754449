find_package(nlohmann_json CONFIG REQUIRED)

add_library(tictactoe_formats STATIC
  reading.cc record.cc text.cc
  notation/moves.cc notation/result.cc notation/rules.cc notation/words.cc
  rows/columns.cc rows/games.cc rows/grouping.cc rows/names.cc rows/players.cc rows/results.cc
  rows/rows.cc rows/rules.cc rows/skipped_columns.cc
  read/delimited.cc read/json.cc read/json_value.cc read/layout.cc read/native.cc read/pgn.cc
  read/psq.cc read/read.cc read/sgf.cc read/sgf_syntax.cc read/table.cc read/table_header.cc
  read/table_title.cc read/leetcode/arrays.cc read/leetcode/calls.cc read/leetcode/outputs.cc
  read/leetcode/pasted_lists.cc
  write/csv.cc write/five_in_a_row.cc write/native.cc)
target_link_libraries(tictactoe_formats PUBLIC absl::status absl::statusor absl::strings
  PRIVATE absl::flat_hash_map absl::function_ref absl::node_hash_map ICU::uc
          nlohmann_json::nlohmann_json)
