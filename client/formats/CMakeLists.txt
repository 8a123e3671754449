find_package(nlohmann_json CONFIG REQUIRED)

add_library(tictactoe_formats STATIC
  columns.cc fields.cc json.cc json_rules.cc json_value.cc leetcode.cc leetcode_calls.cc
  leetcode_outputs.cc move_line.cc move_table.cc native.cc pasted_lists.cc psq.cc read_script.cc
  records.cc sgf.cc table.cc table_title.cc text.cc write_record.cc write_script.cc)
target_link_libraries(tictactoe_formats PUBLIC absl::status absl::statusor absl::strings
                      PRIVATE absl::flat_hash_map ICU::uc nlohmann_json::nlohmann_json)
