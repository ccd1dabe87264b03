set(qt_components Core)
if(PROTOGLASS_WINDOW)
    list(APPEND qt_components Widgets Network)
endif()
if(PROTOGLASS_TESTS)
    list(APPEND qt_components Test)
endif()
find_package(Qt6 6.4 REQUIRED COMPONENTS ${qt_components})

# Current protobuf needs its own package file to bring Abseil along; Debian's 3.21 ships none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf 3.21 REQUIRED)
endif()

find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)

# For libraries that come without a package file on at least one platform. Defines NAME::NAME.
function(protoglass_find_library name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY NAMES ${name} ${ARGN} REQUIRED)
    add_library(${name}::${name} UNKNOWN IMPORTED)
    set_target_properties(${name}::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

protoglass_find_library(zstd zstd.h)
protoglass_find_library(isal isa-l/crc.h isa-l)

find_package(re2 CONFIG QUIET)
if(NOT re2_FOUND)
    protoglass_find_library(re2 re2/re2.h)
endif()
