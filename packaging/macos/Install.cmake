set(platform macos-${CMAKE_SYSTEM_PROCESSOR})
set(contents Protoglass.app/Contents)
set(library_dir ${contents}/Frameworks)
set(plugin_dir ${contents}/PlugIns)
set(notice_dir ${contents}/Resources/licenses)
set(system_libraries "^/(usr/lib|System)/")
list(APPEND qt_plugins platforms/cocoa styles/*)

set(document_types "")
set(type_declarations "")
foreach(type IN LISTS file_types)
    string(TOLOWER "${PROTOGLASS_APP_ID}.${type}" identifier)
    list(JOIN ${type}_EXTENSIONS "</string><string>" extensions)
    set(parent public.data)
    if(${type}_TEXT)
        set(parent public.plain-text)
    endif()
    # Imported types and the Alternate rank both give way to any other program's claim.
    string(APPEND document_types "
    <dict>
      <key>CFBundleTypeName</key><string>${${type}_DESCRIPTION}</string>
      <key>CFBundleTypeRole</key><string>Editor</string>
      <key>LSHandlerRank</key><string>Alternate</string>
      <key>LSItemContentTypes</key><array><string>${identifier}</string></array>
    </dict>")
    string(APPEND type_declarations "
    <dict>
      <key>UTTypeIdentifier</key><string>${identifier}</string>
      <key>UTTypeDescription</key><string>${${type}_DESCRIPTION}</string>
      <key>UTTypeConformsTo</key><array><string>${parent}</string></array>
      <key>UTTypeTagSpecification</key>
      <dict>
        <key>public.filename-extension</key><array><string>${extensions}</string></array>
        <key>public.mime-type</key><string>${${type}_MIME}</string>
      </dict>
    </dict>")
endforeach()
configure_file(macos/Info.plist.in Info.plist @ONLY)

if(PROTOGLASS_WINDOW)
    set_target_properties(protoglass PROPERTIES
        OUTPUT_NAME Protoglass MACOSX_BUNDLE ON MACOSX_BUNDLE_INFO_PLIST "${CMAKE_CURRENT_BINARY_DIR}/Info.plist")
    install(TARGETS protoglass BUNDLE DESTINATION .)
    install(FILES "${icons}/protoglass.icns" DESTINATION ${contents}/Resources)
endif()
install(TARGETS pglass DESTINATION ${contents}/MacOS)
if(bundled)
    set_target_properties(${programs} PROPERTIES INSTALL_RPATH @executable_path/../Frameworks)
else()
    set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

set(CPACK_GENERATOR DragNDrop)
set(CPACK_DMG_VOLUME_NAME Protoglass)
set(CPACK_DMG_SLA_USE_RESOURCE_FILE_LICENSE OFF)
set(CPACK_POST_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Notarise.cmake")
