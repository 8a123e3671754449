# Writes OUTPUT, a C++ file that holds each of FILES as a raw string. Run it with `cmake -P`.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} content)
  string(APPEND entries "      {\"/${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"service/http/page.h\"

absl::Span<const std::pair<absl::string_view, absl::string_view>>
tictactoe::service::EmbeddedPageFiles() {  // NOLINT(readability-function-size)
  static constexpr std::pair<absl::string_view, absl::string_view> kFiles[] = {
${entries}  };
  return kFiles;
}
")
