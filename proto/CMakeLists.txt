# Adds the C++ code for PROTO, a path below the current source folder, to TARGET.
# With GRPC, it adds the service's stubs too.
function(tictactoe_generate target proto)
  cmake_parse_arguments(PARSE_ARGV 2 arg "GRPC" "" "DEPENDS")
  set(out ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  string(REGEX REPLACE "\\.proto$" "" stem ${out}/${proto})
  set(outputs ${stem}.pb.h ${stem}.pb.cc)
  set(flags --cpp_out=${out})
  if(arg_GRPC)
    list(APPEND outputs ${stem}.grpc.pb.h ${stem}.grpc.pb.cc)
    list(APPEND flags --grpc_out=${out}
         --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  endif()
  add_custom_command(OUTPUT ${outputs}
    COMMAND protobuf::protoc -I${CMAKE_CURRENT_SOURCE_DIR} ${flags}
            ${CMAKE_CURRENT_SOURCE_DIR}/${proto}
    DEPENDS ${proto} ${arg_DEPENDS}
    VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
  # Each generated file has private names that the others have too.
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
endfunction()

add_library(tictactoe_proto STATIC)
tictactoe_generate(tictactoe_proto tictactoe/v1/error_details.proto)
tictactoe_generate(tictactoe_proto tictactoe/v1/game.proto)
tictactoe_generate(tictactoe_proto tictactoe/v1/game_service.proto GRPC
                   DEPENDS tictactoe/v1/game.proto)
target_link_libraries(tictactoe_proto PUBLIC protobuf::libprotobuf gRPC::grpc++)
set_target_properties(tictactoe_proto PROPERTIES POSITION_INDEPENDENT_CODE ON)
