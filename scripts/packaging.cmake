# What `cmake --install` installs, and the Debian package that `cpack -G DEB` makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS tictactoe tictactoe-server)
install(DIRECTORY client/lib/include/ proto/tictactoe ${PROJECT_BINARY_DIR}/generated/tictactoe
        TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN *.proto)
file(WRITE ${PROJECT_BINARY_DIR}/completions/tictactoe "eval \"$(tictactoe completion)\"\n")
install(DIRECTORY ${PROJECT_BINARY_DIR}/completions DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY client/examples TYPE DOC PATTERN node_modules EXCLUDE PATTERN .npmrc EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tictactoe)
set(version_file ${PROJECT_BINARY_DIR}/tictactoe-config-version.cmake)
set_target_properties(tictactoe_client PROPERTIES EXPORT_NAME client)
set_target_properties(tictactoe_proto PROPERTIES EXPORT_NAME proto)
install(TARGETS tictactoe_client tictactoe_proto EXPORT tictactoe-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tictactoe-targets NAMESPACE tictactoe:: DESTINATION ${package_folder})
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)
install(FILES client/lib/tictactoe-config.cmake ${version_file} DESTINATION ${package_folder})

set(CPACK_PACKAGE_CONTACT "The tictactoe maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The server, its command-line client, the proto files and the C++ client library.")
# dpkg finds the programs' libraries. These are what find_package(tictactoe) looks for.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libabsl-dev, libgrpc++-dev, libprotobuf-dev, libssl-dev, protobuf-compiler-grpc")
include(CPack)
