# Runs on CPack's staged tree: what Debian asks of a package and other Linux trees do without.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(doc "${share}/doc/protoglass")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

file(REMOVE "${doc}/LICENSE")
file(WRITE "${doc}/copyright"
    "Copyright 2027 ${CPACK_PACKAGE_VENDOR}.\n\n"
    "Protoglass is under the Apache License 2.0: /usr/share/common-licenses/Apache-2.0.\n"
    "NOTICE and third-party/ beside this file cover the work of others that comes with it.\n")

set(ENV{LC_ALL} C)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${doc}/changelog"
    "protoglass (${CPACK_PACKAGE_VERSION}) stable; urgency=medium\n\n"
    "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")

file(GLOB manuals "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n ${manuals} "${doc}/changelog" COMMAND_ERROR_IS_FATAL ANY)

if(EXISTS "${doc}/third-party")
    file(WRITE "${share}/lintian/overrides/protoglass"
        "# The package is self-contained on purpose.\nprotoglass: embedded-library\n"
        "# Some of the bundled libraries are data or arithmetic alone, and call nothing in the C library.\n"
        "protoglass: library-not-linked-against-libc [usr/lib/protoglass/lib*]\n"
        "protoglass: shared-library-lacks-prerequisites [usr/lib/protoglass/lib*]\n")
endif()
