# Protobuf names some eighty Abseil libraries. Listed before the C++ runtime, they slow every symbol's look-up.
add_link_options($<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

add_library(protoglass_app_common STATIC)
protoglass_configure(protoglass_app_common)
protoglass_add_folders(protoglass_app_common common)
target_compile_definitions(protoglass_app_common PRIVATE PROTOGLASS_VERSION="${PROJECT_VERSION}")
target_link_libraries(protoglass_app_common PUBLIC protoglass_core PRIVATE CLI11::CLI11)

add_executable(pglass)
protoglass_configure(pglass)
protoglass_add_folders(pglass pglass)
target_precompile_headers(pglass PRIVATE ${PROTOGLASS_CORE_HEADERS})
target_link_libraries(pglass PRIVATE protoglass_app_common)

if(PROTOGLASS_WINDOW)
    add_executable(protoglass WIN32)
    protoglass_configure(protoglass)
    protoglass_add_folders(protoglass protoglass)
    target_link_libraries(protoglass PRIVATE protoglass_ui protoglass_app_common)
endif()
