if(CMAKE_CROSSCOMPILING)
    find_program(PROTOGLASS_HOST_PROTOC protoc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    set(PROTOGLASS_SCHEMA_COMPILER "${PROTOGLASS_HOST_PROTOC}" CACHE INTERNAL "")
else()
    set(PROTOGLASS_SCHEMA_COMPILER protobuf::protoc CACHE INTERNAL "")
endif()

# Compiles the built-in schemas into `target`. They are embedded twice: bare, which is all that start-up reads,
# and with their comments, which are several times larger and are read only when one is shown.
function(protoglass_embed_schemas target)
    get_target_property(runtime_includes protobuf::libprotobuf INTERFACE_INCLUDE_DIRECTORIES)
    find_path(PROTOGLASS_PROTOBUF_SCHEMAS google/protobuf/descriptor.proto HINTS ${runtime_includes}
        NO_CMAKE_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    set(runtime "${PROTOGLASS_PROTOBUF_SCHEMAS}")
    file(GLOB runtime_names RELATIVE "${runtime}"
        "${runtime}/google/protobuf/*.proto" "${runtime}/google/protobuf/compiler/plugin.proto")

    set(root "${PROJECT_SOURCE_DIR}/resources/schemas")
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/*.proto")
    list(TRANSFORM names PREPEND "${root}/" OUTPUT_VARIABLE sources)

    set(compile ${PROTOGLASS_SCHEMA_COMPILER} "-I${root}" "-I${runtime}" --include_imports ${names} ${runtime_names})
    set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedSchemas.cmake")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/builtin_data.cpp")
    add_custom_command(OUTPUT "${output}"
        COMMAND ${compile} --descriptor_set_out=bare.binpb
        COMMAND ${compile} --descriptor_set_out=commented.binpb --include_source_info
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" -P "${script}"
        DEPENDS ${sources} "${script}"
        BYPRODUCTS bare.binpb commented.binpb
        COMMENT "Compiling the built-in schemas"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    set_source_files_properties("${output}" PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Builds `target`, a program with the generated C++ of tests/data/schemas, for the tests to recover schemas from.
function(protoglass_add_schema_client target)
    set(root "${PROJECT_SOURCE_DIR}/tests/data/schemas")
    set(out "${CMAKE_CURRENT_BINARY_DIR}")
    set(generated "${out}/shop/order.pb.cc" "${out}/shop/legacy.pb.cc")
    add_custom_command(OUTPUT ${generated} "${out}/shop/order.pb.h" "${out}/shop/legacy.pb.h"
        COMMAND ${PROTOGLASS_SCHEMA_COMPILER} "-I${root}" "-I${PROTOGLASS_PROTOBUF_SCHEMAS}" "--cpp_out=${out}"
            shop/order.proto shop/legacy.proto
        DEPENDS "${root}/shop/order.proto" "${root}/shop/legacy.proto"
        VERBATIM)
    add_executable(${target} ${generated} "${PROJECT_SOURCE_DIR}/tests/data/shop_client.cpp")
    target_include_directories(${target} SYSTEM PRIVATE "${out}")
    target_link_libraries(${target} PRIVATE protobuf::libprotobuf)
    target_compile_options(${target} PRIVATE -w)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${out}" EXPORT_COMPILE_COMMANDS OFF
        UNITY_BUILD OFF)
endfunction()
