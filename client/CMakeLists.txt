add_subdirectory(formats)
add_subdirectory(lib)
add_subdirectory(cli)
