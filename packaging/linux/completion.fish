# Completes pglass and protoglass from their own --help, so it knows every command, option and choice.

function __protoglass_words
    set -l typed (commandline -opc)
    set -l commands ($typed[1] --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\)  */\1\t/p')
    set -l command
    for word in $typed[2..]
        contains -- $word (string split -f1 \t $commands); and set -a command $word
    end
    set -l help ($typed[1] $command[1] --help | string match -er '^ *-')

    if string match -qr -- '^--[a-z-]+$' $typed[-1]
        and string match -rg -- "$typed[-1] +([a-z]+(?:[|][a-z]+)+)" $help | string split '|'
    else if string match -q -- '-*' (commandline -ct)
        string match -ar -- '--[a-z][a-z-]*' $help
    else if set -q commands[1]; and not set -q command[1]; and not string match -q -- '-*' $typed[-1]
        printf '%s\n' $commands
    else
        __fish_complete_path (commandline -ct)
    end
end

for program in pglass protoglass
    complete -e -c $program
    complete -f -c $program -a '(__protoglass_words)'
end
