#!/usr/bin/env bash
# Behind ./dev lint and ./dev format. Usage: lint.sh check [FOLDER...] | lint.sh format
set -euo pipefail
# shellcheck source=scripts/stacks.sh
source "$(dirname "$0")/stacks.sh"

tools=$cache/lint/bin
conda_install "$root/scripts/lint-environment.yml" "$cache/lint"
export RUFF_CACHE_DIR=$root/.cache/ruff MYPY_CACHE_DIR=$root/.cache/mypy

# on_files "PATTERN..." TOOL [OPTION...]: runs a tool on the project's files that match, committed or not.
on_files() {
    local patterns file files=()
    read -ra patterns <<<"$1"
    while IFS= read -r -d '' file; do
        [ ! -f "$root/$file" ] || files+=("$file")
    done < <(git -C "$root" ls-files -z --cached --others --exclude-standard -- "${patterns[@]}")
    [ ${#files[@]} -gt 0 ] || return 0
    say "$2"
    (cd "$root" && PATH=$tools:$PATH "${@:2}" "${files[@]}")
}

tidy() {
    use_conda_stack
    configure lint build-lint
    compile build-lint autogen >/dev/null
    say clang-tidy
    "$tools/python" "$root/scripts/tidy.py" --clang-tidy "$tools/clang-tidy" --build "$root/build-lint" \
        --cache "$cache/tidy" --jobs "$jobs" "$@"
}

if [ "$1" = format ]; then
    on_files '*.cpp *.h' clang-format -i
    on_files '*.py' ruff format
elif [ $# -gt 1 ]; then
    tidy "${@:2}"
else
    status=0
    on_files '*.cpp *.h' clang-format --dry-run --Werror || status=1
    on_files '*.sh *.bash dev .ci/run' shellcheck --external-sources || status=1
    on_files '*.py' ruff check || status=1
    on_files '*.py' ruff format --check || status=1
    on_files '*.py' mypy --strict --ignore-missing-imports || status=1
    on_files '.github/workflows/*.yml' actionlint || status=1
    tidy
    exit $status
fi
