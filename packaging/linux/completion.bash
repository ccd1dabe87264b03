# Completes pglass and protoglass from their own --help, so it knows every command, option and choice.
# shellcheck shell=bash

_protoglass() {
    local program=${COMP_WORDS[0]/#\~/$HOME} current=$2 previous=$3 command='' commands word help words
    commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && -n $word ]] && grep -qxF -- "$word" <<<"$commands"; then command=$word; fi
    done
    help=$("$program" ${command:+"$command"} --help | grep '^ *-')

    if [[ $previous =~ ^--[a-z-]+$ && $help =~ $previous\ +([a-z]+(\|[a-z]+)+) ]]; then
        words=${BASH_REMATCH[1]//|/ }
    elif [[ $current == -* ]]; then
        words=$(grep -oE -- '--[a-z][a-z-]*' <<<"$help")
    elif [[ -z $command && $previous != -* ]]; then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$current")
}

complete -o default -F _protoglass pglass protoglass
