# Settings that every target of ours shares.
function(protoglass_configure target)
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
        # -O3 takes longer to build. Widgets spend their time in Qt and in the core, so they need still less.
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<STREQUAL:${target},protoglass_ui>,-O1,-O2>>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN)
        # Walks recurse, and Windows gives the main thread only 1 MB.
        target_link_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    set_target_properties(${target} PROPERTIES
        COMPILE_WARNING_AS_ERROR ${PROTOGLASS_WERROR}
        UNITY_BUILD_MODE GROUP)
endfunction()

# Optimising test code takes longer than running it.
function(protoglass_configure_tests target)
    protoglass_configure(${target})
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
endfunction()

# Adds every source under the given folders. In a unity build each folder is one translation unit.
function(protoglass_add_folders target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
        target_sources(${target} PRIVATE ${sources})
        # Otherwise moc overlooks a file that the glob finds later.
        set_property(TARGET ${target} APPEND PROPERTY AUTOGEN_TARGET_DEPENDS ${sources})
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH parent)
            cmake_path(RELATIVE_PATH parent BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
            # Test folders hold a suite or two each, so there the headers would cost more than the code.
            string(REGEX REPLACE "^(tests/ui|tests/proto/[^/]+)/.*" "\\1" parent "${parent}")
            string(MAKE_C_IDENTIFIER "${parent}" group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
        endforeach()
    endforeach()
endfunction()

set(PROTOGLASS_CORE_HEADERS
    <algorithm> <functional> <map> <memory> <mutex> <optional> <span> <string> <thread> <unordered_map>
    <variant> <vector> <QObject> <QString> <QStringList> <QDir> <QFile>
    <google/protobuf/descriptor.h> <google/protobuf/descriptor.pb.h>)
