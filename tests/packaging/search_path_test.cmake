# Script: an empty or relative entry in PROGRAM's search path would load libraries from the current folder.
cmake_minimum_required(VERSION 3.25)
file(READ_ELF "${PROGRAM}" RPATH rpath RUNPATH runpath)
foreach(folder IN LISTS rpath runpath)
    if(NOT folder MATCHES "^(/|\\$ORIGIN)")
        message(FATAL_ERROR "${PROGRAM} looks for libraries in \"${folder}\"")
    endif()
endforeach()
