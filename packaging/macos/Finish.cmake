# Runs last at install time, on the bundle in `app`: any later change would break the signatures.

# conda-forge's Qt ignores Resources/qt.conf, but every Qt looks for plugins beside the program.
file(GLOB kinds RELATIVE "${app}/Contents/PlugIns" "${app}/Contents/PlugIns/*")
foreach(kind IN LISTS kinds)
    file(CREATE_LINK ../PlugIns/${kind} "${app}/Contents/MacOS/${kind}" SYMBOLIC)
endforeach()

# Apple's processors run nothing unsigned, so without an identity the signature is ad hoc.
set(signature --sign -)
if(NOT "$ENV{MACOS_SIGNING_IDENTITY}" STREQUAL "")
    set(signature --sign "$ENV{MACOS_SIGNING_IDENTITY}" --options runtime --timestamp)
endif()
file(GLOB_RECURSE nested "${app}/Contents/Frameworks/*" "${app}/Contents/PlugIns/*")
foreach(code IN LISTS nested ITEMS "${app}/Contents/MacOS/pglass" "${app}")
    execute_process(COMMAND codesign --force ${signature} "${code}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()
