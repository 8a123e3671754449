# What `cmake --install` installs, and the Debian packages that `cpack -G DEB` makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(packaging ${CMAKE_CURRENT_LIST_DIR})

function(install_program program component)
  set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
  install(TARGETS ${program} COMPONENT ${component})
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${packaging}/make-man-page\"
                \"$<TARGET_FILE:${program}>\" OUTPUT_FILE \"${page}\")" COMPONENT ${component})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man)

install_program(tictactoe cli)
file(WRITE ${PROJECT_BINARY_DIR}/completions/tictactoe "eval \"$(tictactoe completion)\"\n")
install(DIRECTORY ${PROJECT_BINARY_DIR}/completions
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion COMPONENT cli)

install_program(tictactoe-server server)
install(FILES CHANGELOG.md README.md TYPE DOC COMPONENT server)
install(DIRECTORY docs TYPE DOC COMPONENT server)
# These two are for the Debian package alone.
install(FILES ${packaging}/debian/tictactoe-server.service DESTINATION /lib/systemd/system
        COMPONENT server EXCLUDE_FROM_ALL)
install(FILES ${packaging}/debian/server.env DESTINATION /etc/tictactoe
        PERMISSIONS OWNER_READ OWNER_WRITE COMPONENT server EXCLUDE_FROM_ALL)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(DIRECTORY client/lib/include/ proto/tictactoe ${PROJECT_BINARY_DIR}/generated/tictactoe
        TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN *.proto)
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
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# In 1.0, `tictactoe` held everything. It still brings everything, so an upgrade takes nothing away.
# The other two take their files over with no Breaks, which would have its library removed.
set(CPACK_DEBIAN_PACKAGE_REPLACES "tictactoe (<< 1.1)")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME tictactoe)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ client library and the proto files, with both programs.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "tictactoe-cli, tictactoe-server, libabsl-dev, \
libgrpc++-dev, libprotobuf-dev, libssl-dev, protobuf-compiler-grpc")
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command-line client.")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "ca-certificates, python3")
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, with a systemd unit.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${packaging}/debian/)
include(CPack)
