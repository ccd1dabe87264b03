# Runs on the finished disk image: signs it and has Apple notarise it, as far as there are credentials.
if("$ENV{MACOS_SIGNING_IDENTITY}" STREQUAL "")
    return()
endif()
execute_process(COMMAND codesign --sign "$ENV{MACOS_SIGNING_IDENTITY}" --timestamp ${CPACK_PACKAGE_FILES}
    COMMAND_ERROR_IS_FATAL ANY)

if(NOT "$ENV{MACOS_NOTARY_PROFILE}" STREQUAL "")
    execute_process(
        COMMAND xcrun notarytool submit ${CPACK_PACKAGE_FILES} --keychain-profile "$ENV{MACOS_NOTARY_PROFILE}" --wait
        COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND xcrun stapler staple ${CPACK_PACKAGE_FILES} COMMAND_ERROR_IS_FATAL ANY)
endif()
