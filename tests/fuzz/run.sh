#!/usr/bin/env bash
# Behind ./dev fuzz. Usage: run.sh [--seconds N] [TARGET...]
set -euo pipefail
# shellcheck source=scripts/stacks.sh
source "$(dirname "$0")/../../scripts/stacks.sh"

seconds=300
if [ "${1:-}" = --seconds ]; then
    seconds=${2:?--seconds takes a number}
    shift 2
fi

use_system_stack
apt_install clang-19 libclang-rt-19-dev llvm-19
configure fuzz build-fuzz
compile build-fuzz fuzzer
fuzzer=$root/build-fuzz/bin/fuzzer

mapfile -t known < <("$fuzzer")
[ $# -gt 0 ] || set -- "${known[@]}"
failed=()
for target in "$@"; do
    [[ " ${known[*]} " == *" $target "* ]] || fail "there is no target \"$target\"; there are: ${known[*]}"
    folder=$cache/fuzz/$target
    mkdir -p "$folder/corpus"
    say "Fuzzing $target for $seconds s"
    # The limits on time and memory are those that the product promises for hostile input. The sanitizer's
    # own memory does not count, so only single allocations are held to 1 GB.
    if UBSAN_OPTIONS=print_stacktrace=1 "$fuzzer" --target="$target" --seeds="$folder/corpus" \
        -max_total_time="$seconds" -max_len=4096 -timeout=5 -malloc_limit_mb=1024 \
        -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1; then
        tail -n 1 "$folder/log"
    else
        tail -n 60 "$folder/log"
        failed+=("$target")
    fi
done
[ ${#failed[@]} -eq 0 ] ||
    fail "findings in ${failed[*]}. Fix each, and copy its input from $cache/fuzz to tests/fuzz/findings/TARGET."
