# The desktop entry, MIME types, AppStream data and icons.
set(mime_types "")
set(mime_definitions "")
set(appstream_types "")
foreach(type IN LISTS file_types)
    string(APPEND mime_types "${${type}_MIME};")
    string(APPEND appstream_types "\n    <mediatype>${${type}_MIME}</mediatype>")

    set(lines "<comment>${${type}_DESCRIPTION}</comment>" "<icon name=\"protoglass\"/>")
    if(${type}_TEXT)
        list(APPEND lines "<sub-class-of type=\"text/plain\"/>")
    endif()
    # The usual weight is 50, so any other program's claim to a name wins over ours.
    list(TRANSFORM ${type}_EXTENSIONS PREPEND "*." OUTPUT_VARIABLE patterns)
    foreach(pattern IN LISTS patterns ${type}_PATTERN)
        list(APPEND lines "<glob pattern=\"${pattern}\" weight=\"40\"/>")
        if(${type}_SHARED)
            # With two claims the content decides, and a text file of that name stays a text file.
            string(APPEND mime_definitions
                "\n  <mime-type type=\"text/plain\"><glob pattern=\"${pattern}\" weight=\"39\"/></mime-type>")
        endif()
    endforeach()
    list(JOIN lines "\n    " lines)
    string(APPEND mime_definitions "\n  <mime-type type=\"${${type}_MIME}\">\n    ${lines}\n  </mime-type>")
endforeach()

if(PROTOGLASS_HOMEPAGE)
    set(appstream_homepage "<url type=\"homepage\">${PROTOGLASS_HOMEPAGE}</url>")
endif()

function(protoglass_install_template template name folder)
    configure_file(linux/${template} ${name} @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}" DESTINATION "${data_dir}/${folder}")
endfunction()

protoglass_install_template(protoglass.desktop.in protoglass.desktop applications)
protoglass_install_template(mime.xml.in protoglass.xml mime/packages)
protoglass_install_template(metainfo.xml.in ${PROTOGLASS_APP_ID}.metainfo.xml metainfo)
install(FILES "${icons}/protoglass.png" DESTINATION "${data_dir}/icons/hicolor/256x256/apps")
install(FILES "${icons}/protoglass.svg" DESTINATION "${data_dir}/icons/hicolor/scalable/apps")
