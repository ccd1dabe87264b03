cmake_minimum_required(VERSION 3.25)
set(CMAKE_OSX_DEPLOYMENT_TARGET 14.0 CACHE STRING "The oldest macOS to run on")
project(Protoglass VERSION 0.2.3 DESCRIPTION "Viewer and editor for Protocol Buffers" LANGUAGES CXX)

option(PROTOGLASS_WINDOW "Build the window; off leaves the core and pglass" ON)
option(PROTOGLASS_TESTS "Build the test suites" ON)
option(PROTOGLASS_WERROR "Treat compiler warnings as errors" OFF)
option(PROTOGLASS_FUZZ "Build the libFuzzer program; needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# -O3 compiles for much longer.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(proto)
if(PROTOGLASS_WINDOW)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
if(PROTOGLASS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
add_subdirectory(packaging)
