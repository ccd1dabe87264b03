set(platform linux-${CMAKE_SYSTEM_PROCESSOR})
set(data_dir "${CMAKE_INSTALL_DATADIR}")
set(notice_dir "${data_dir}/doc/protoglass")

# Otherwise CMake pads the search path with empty entries, which load libraries from the current folder.
set_target_properties(${programs} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
foreach(program IN LISTS programs)
    add_test(NAME packaging.search_path.${program} COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>"
        -P "${PROJECT_SOURCE_DIR}/tests/packaging/search_path_test.cmake")
endforeach()

if(bundled)
    # The programs sit with their libraries and qt.conf, and bin/ holds links to them.
    set(library_dir lib/protoglass)
    set(plugin_dir ${library_dir}/plugins)
    install(TARGETS ${programs} DESTINATION ${library_dir})
    install(FILES qt.conf DESTINATION ${library_dir})
    foreach(program IN LISTS programs)
        install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${library_dir}/${program}\"
                           NEW_RPATH [[$ORIGIN]])")
        file(CREATE_LINK ../${library_dir}/${program} "${CMAKE_CURRENT_BINARY_DIR}/${program}" SYMBOLIC)
        install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${program}" DESTINATION bin)
    endforeach()

    list(APPEND qt_plugins platforms/xcb platforms/wayland platformthemes/xdgdesktopportal
        platforminputcontexts/* wayland-decoration-client/* wayland-shell-integration/xdg-shell)
    # glibc, and the libraries that must find the desktop's own fonts, keymaps, cursors and bus.
    string(JOIN | system_libraries ld-linux.* libc libdl libm libpthread libresolv librt libfontconfig
        libX11 libX11-xcb libxcb libxkbcommon libxkbcommon-x11 libwayland-cursor libdbus-1)
    set(system_libraries "^(${system_libraries})\\.so")
    string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34)" libfontconfig1 libx11-6 libx11-xcb1 libxcb1
        libxkbcommon0 libxkbcommon-x11-0 libwayland-cursor0 libdbus-1-3)
    set(CPACK_GENERATOR DEB TXZ)
else()
    install(TARGETS ${programs})
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
    set(CPACK_GENERATOR DEB)
endif()

string(TIMESTAMP release_date "%Y-%m-%d" UTC)
file(READ linux/input-options.roff input_options)
string(STRIP "${input_options}" input_options)
foreach(program IN LISTS programs)
    configure_file(linux/${program}.1.in ${program}.1 @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${program}.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES linux/completion.bash DESTINATION "${data_dir}/bash-completion/completions" RENAME ${program})
    install(FILES linux/completion.fish DESTINATION "${data_dir}/fish/vendor_completions.d"
        RENAME ${program}.fish)
endforeach()
install(FILES linux/completion.zsh DESTINATION "${data_dir}/zsh/site-functions" RENAME _pglass)

add_test(NAME packaging.manual COMMAND "${CMAKE_COMMAND}" "-DPGLASS=$<TARGET_FILE:pglass>"
    "-DMANUAL=${CMAKE_CURRENT_BINARY_DIR}/pglass.1" -P "${PROJECT_SOURCE_DIR}/tests/packaging/manual_test.cmake")

if(PROTOGLASS_WINDOW)
    include(linux/Desktop.cmake)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "shared-mime-info, desktop-file-utils, hicolor-icon-theme")
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Protoglass opens binary, text and JSON messages and record streams of any
size, with or without a schema, and changes only the bytes that you edit.
It knows TensorFlow's and ONNX's files. pglass does the same from a shell.")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake")
