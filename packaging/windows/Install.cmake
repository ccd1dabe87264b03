set(platform windows-x64)
set(library_dir .)
set(plugin_dir plugins)
set(notice_dir licenses)
list(APPEND qt_plugins platforms/windows styles/*)

foreach(program IN LISTS programs)
    configure_file(windows/program.rc.in ${program}.rc @ONLY)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${program}.rc")
    if(MSVC)
        target_link_options(${program} PRIVATE /MANIFEST:NO) # It is in the resource file.
    endif()
endforeach()
if(PROTOGLASS_WINDOW)
    set_target_properties(protoglass PROPERTIES WIN32_EXECUTABLE ON)
endif()
install(TARGETS ${programs} DESTINATION .)
install(FILES qt.conf DESTINATION .)

if(CMAKE_CROSSCOMPILING)
    # Everything but Qt and the compiler's runtime is linked statically.
    file(GLOB cross_libraries "${QT6_INSTALL_PREFIX}/bin/Qt6*.dll")
    list(FILTER cross_libraries EXCLUDE REGEX "Qt6Test\\.dll$")
    foreach(name libstdc++-6 libgcc_s_seh-1 libwinpthread-1)
        execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${name}.dll
            OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
        list(APPEND cross_libraries "${library}")
    endforeach()
    install(DIRECTORY "${QT6_INSTALL_PREFIX}/share/licenses/" DESTINATION ${notice_dir}/third-party)
else()
    set(library_search_dir "${QT6_INSTALL_PREFIX}/bin")
    set(system_libraries "^(api-ms-|ext-ms-|ucrtbase|vcruntime|msvcp[0-9]|concrt)")
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
    include(InstallRequiredSystemLibraries)
endif()

# One line of NSIS per type and extension. The installer and the uninstaller each give them a meaning.
set(CPACK_PROTOGLASS_FILE_TYPES "")
foreach(type IN LISTS file_types)
    string(APPEND CPACK_PROTOGLASS_FILE_TYPES "!insertmacro \${Action}Type ${type} '${${type}_DESCRIPTION}'\n")
    foreach(extension IN LISTS ${type}_EXTENSIONS)
        string(APPEND CPACK_PROTOGLASS_FILE_TYPES
            "!insertmacro \${Action}Extension .${extension} ${type} ${${type}_SHARED}\n")
    endforeach()
endforeach()

# CPack's own NSIS template demands an administrator; it takes ours from the module path.
list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
cmake_path(APPEND icons protoglass.ico OUTPUT_VARIABLE icon)
cmake_path(NATIVE_PATH icon CPACK_PROTOGLASS_ICON)
set(CPACK_GENERATOR NSIS ZIP)
