#!/usr/bin/env bash
# Tries an installed copy: pglass edits a sample, and the window paints it. Needs a display.
# Usage: smoke-test.sh PROTOGLASS PGLASS
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
[ $# = 2 ] || fail "give the paths of protoglass and pglass"

scratch=$(mktemp -d)
trap 'kill ${window:+"$window"} 2>/dev/null || true; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch

"$2" --version
"$2" set "$root/resources/samples/model.ckpt.meta" saver_def.max_to_keep 42 -o "$scratch/edited.meta"
[ "$("$2" get "$scratch/edited.meta" saver_def.max_to_keep | tr -d '\r')" = 42 ] || fail "the edit was not saved"

SPDLOG_LEVEL=debug "$1" "$scratch/edited.meta" 2>"$scratch/log" &
window=$!
(eventually "the window" grep "first paint" "$scratch/log") || fail "it logged: $(cat "$scratch/log")"
say "$1 works"
