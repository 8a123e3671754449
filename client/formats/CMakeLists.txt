add_library(tictactoe_formats STATIC
            fields.cc leetcode.cc leetcode_outputs.cc native.cc pasted_lists.cc psq.cc
            read_script.cc records.cc table.cc text.cc write_script.cc)
target_link_libraries(tictactoe_formats PUBLIC absl::status absl::statusor absl::strings
                      PRIVATE ICU::uc)
