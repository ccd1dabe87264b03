# A project of its own, so that generated code stays out of the main build and its linters.
cmake_minimum_required(VERSION 3.25)
project(ProtoglassPeers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_link_options(LINKER:--as-needed) # As our own programs are linked.

find_package(Qt6 REQUIRED COMPONENTS Widgets)
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
endif()

set(schemas "${PROJECT_SOURCE_DIR}/../../../resources/schemas")
set(names graph node_def attr_value function op_def full_type tensor tensor_shape types versions
    resource_handle graph_debug_info)
list(TRANSFORM names PREPEND tensorflow/core/framework/)
list(TRANSFORM names APPEND .proto OUTPUT_VARIABLE protos)
list(TRANSFORM names APPEND .pb.cc OUTPUT_VARIABLE generated)
add_custom_command(OUTPUT ${generated} schemas.binpb
    COMMAND protobuf::protoc -I "${schemas}" --cpp_out=. ${protos}
    COMMAND protobuf::protoc -I "${schemas}" --include_imports -o schemas.binpb
        tensorflow/core/protobuf/saved_model.proto tensorflow/core/example/example.proto)

add_executable(cpp_peer cpp_peer.cpp ${generated})
target_include_directories(cpp_peer PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(cpp_peer PRIVATE protobuf::libprotobuf)

add_executable(empty_window empty_window.cpp)
target_link_libraries(empty_window PRIVATE Qt6::Widgets)
