#compdef pglass protoglass
# Completes from the programs' own --help, so it knows every command, option and choice.

local program=${~words[1]} previous=$words[CURRENT-1] help
local -a subcommands names subcommand choices
subcommands=(${(f)"$($program --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\)  */\1:/p')"})
names=(${subcommands%%:*})
subcommand=(${${words[2,CURRENT-1]}:*names})
help=$($program $subcommand[1] --help | grep '^ *-')

if [[ $previous =~ '^--[a-z-]+$' && $help =~ "$previous +([a-z]+([|][a-z]+)+)" ]]; then
    choices=(${(s:|:)match[1]})
    compadd -a choices
elif [[ $PREFIX == -* ]]; then
    choices=($(grep -oE -- '--[a-z][a-z-]*' <<<$help))
    compadd -a choices
elif [[ -n $names && -z $subcommand && $previous != -* ]]; then
    _describe command subcommands
else
    _files
fi
