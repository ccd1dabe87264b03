# One program per layer, since linking is the slow part. CTest runs each suite as its own test.
function(protoglass_add_suites target folder)
    add_executable(${target})
    protoglass_configure_tests(${target})
    protoglass_add_folders(${target} ${folder})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${target} PRIVATE protoglass_test_support ${ARGN})

    file(GLOB_RECURSE suites CONFIGURE_DEPENDS "${folder}/*_test.cpp")
    foreach(suite IN LISTS suites)
        cmake_path(GET suite STEM name)
        add_test(NAME ${folder}.${name} COMMAND ${target} ${name})
        set_tests_properties(${folder}.${name} PROPERTIES
            LABELS ${folder} TIMEOUT 300 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
        if(CMAKE_HOST_WIN32) # There the offscreen platform finds no fonts by itself.
            set_property(TEST ${folder}.${name} APPEND PROPERTY ENVIRONMENT "QT_QPA_FONTDIR=$ENV{WINDIR}/Fonts")
        endif()
    endforeach()
endfunction()

add_library(protoglass_test_support STATIC)
protoglass_configure_tests(protoglass_test_support)
protoglass_add_folders(protoglass_test_support support)
target_link_libraries(protoglass_test_support PUBLIC protoglass_core Qt6::Test)
target_compile_definitions(protoglass_test_support PUBLIC
    PROTOGLASS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PROTOGLASS_PROTOC="$<TARGET_FILE:protobuf::protoc>")
target_precompile_headers(protoglass_test_support PRIVATE ${PROTOGLASS_CORE_HEADERS} <QTest>)

protoglass_add_schema_client(shop_client)
add_dependencies(protoglass_test_support shop_client)
set_source_files_properties(support/schemas.cpp PROPERTIES
    COMPILE_DEFINITIONS PROTOGLASS_SHOP_CLIENT="$<TARGET_FILE:shop_client>" SKIP_PRECOMPILE_HEADERS ON)

protoglass_add_suites(proto_tests proto)
target_precompile_headers(proto_tests PRIVATE ${PROTOGLASS_CORE_HEADERS} <QTest>)
if(PROTOGLASS_WINDOW)
    protoglass_add_suites(ui_tests ui protoglass_ui)
    target_precompile_headers(ui_tests PRIVATE ${PROTOGLASS_UI_HEADERS} <QTest>)
endif()

protoglass_add_suites(cli_tests cli)
target_precompile_headers(cli_tests PRIVATE ${PROTOGLASS_CORE_HEADERS} <QTest>)
target_compile_definitions(cli_tests PRIVATE PROTOGLASS_PGLASS="$<TARGET_FILE:pglass>")
add_dependencies(cli_tests pglass)

add_library(protoglass_fuzz_targets STATIC)
protoglass_configure_tests(protoglass_fuzz_targets)
protoglass_add_folders(protoglass_fuzz_targets fuzz/targets)
target_precompile_headers(protoglass_fuzz_targets PRIVATE ${PROTOGLASS_CORE_HEADERS} <QTest>)
target_link_libraries(protoglass_fuzz_targets PUBLIC protoglass_test_support)
protoglass_add_suites(fuzz_tests fuzz/suites protoglass_fuzz_targets)
if(PROTOGLASS_FUZZ)
    add_executable(fuzzer fuzz/fuzzer.cpp)
    protoglass_configure_tests(fuzzer)
    target_link_libraries(fuzzer PRIVATE protoglass_fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_executable(bench_driver EXCLUDE_FROM_ALL bench/driver.cpp)
protoglass_configure(bench_driver)
target_link_libraries(bench_driver PRIVATE protoglass_core)
if(PROTOGLASS_WINDOW AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(bench_window EXCLUDE_FROM_ALL bench/window_driver.cpp ui/support/window_fixture.cpp)
    protoglass_configure(bench_window)
    # In this order, the linker prefers optimised copies of inline functions to those in the test support.
    target_link_libraries(bench_window PRIVATE protoglass_ui protoglass_core protoglass_test_support)
endif()
