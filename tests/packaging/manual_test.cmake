# The man page in MANUAL must name every command and option that PGLASS's help does.
cmake_policy(VERSION 3.25)

function(help_of result)
    execute_process(COMMAND "${PGLASS}" ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${help}" PARENT_SCOPE)
endfunction()

file(READ "${MANUAL}" manual)
string(REPLACE "\\-" "-" manual "${manual}")

help_of(help)
string(REGEX REPLACE ".*\nCommands:" "" help "${help}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${help}")
list(TRANSFORM commands STRIP)
if(NOT "get" IN_LIST commands)
    message(FATAL_ERROR "The help has no list of commands")
endif()

foreach(command IN LISTS commands)
    help_of(help ${command})
    string(REGEX MATCHALL "--[a-z][a-z-]*" options "${help}")
    foreach(word IN LISTS options ITEMS "fB${command}")
        if(NOT manual MATCHES "${word}[^a-z-]")
            message(SEND_ERROR "packaging/linux/pglass.1.in lacks ${word}, of pglass ${command}")
        endif()
    endforeach()
endforeach()
