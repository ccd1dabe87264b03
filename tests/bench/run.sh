#!/usr/bin/env bash
# Behind ./dev bench: builds Protoglass and its peers, then hands over to bench.py.
set -euo pipefail
# shellcheck source=scripts/stacks.sh
source "$(dirname "$0")/../../scripts/stacks.sh"

[ "$platform" = linux ] || fail "the benchmark reads /proc and uses Xvfb, so it needs Linux"
conda_install "$root/tests/bench/environment.yml" "$cache/bench"
bench=("$cache/bench/bin/python" "$root/tests/bench/bench.py" --inputs "$cache/bench-inputs")
case " $* " in
*" --help "* | *" -h "* | *" --list "* | *" --generate "*) exec "${bench[@]}" "$@" ;;
esac

have Xvfb || apt_install xvfb
[[ " $* " != *" --instructions "* ]] || have valgrind || apt_install valgrind
configure_release
compile build protoglass pglass bench_driver bench_window
[ -f "$root/build-bench/build.ninja" ] ||
    cmake -S "$root/tests/bench/peers" -B "$root/build-bench" -G Ninja -DCMAKE_BUILD_TYPE=Release >/dev/null
compile build-bench
PATH=$PATH:$cache/bench/bin exec "${bench[@]}" --programs "$root/build/bin" --peers "$root/build-bench" "$@"
