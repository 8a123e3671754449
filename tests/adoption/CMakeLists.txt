# Never run. It puts the example under the project's warnings and lint.
add_library(example_caller OBJECT ${PROJECT_SOURCE_DIR}/client/examples/caller.cc)
target_link_libraries(example_caller PRIVATE tictactoe::client)

# The other ways need git and npm, so CI runs them itself.
set(try_caller ${CMAKE_CURRENT_SOURCE_DIR}/try-caller ${PROJECT_BINARY_DIR})
add_test(NAME SlowCallers.PythonWheel COMMAND ${try_caller} python-wheel)
add_test(NAME Callers.PythonBackend
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-server $<TARGET_FILE:tictactoe-server>
                 ${CMAKE_CURRENT_SOURCE_DIR}/try-backend $<TARGET_FILE:tictactoe>)
add_test(NAME SlowCallers.InstalledLibrary
         COMMAND ${try_caller} installed -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
