#!/usr/bin/env bash
# Behind ./dev external: runs each check_*.py here with the path of pglass. Too heavy for CI.
# PROTOGLASS_EXTERNAL_PYTHON names a Python that has the packages of environment.yml already.
set -euo pipefail
# shellcheck source=scripts/stacks.sh
source "$(dirname "$0")/../../scripts/stacks.sh"

python=${PROTOGLASS_EXTERNAL_PYTHON:-}
if [ -z "$python" ]; then
    conda_install "$root/tests/external/environment.yml" "$cache/external"
    python=$cache/external/bin/python
fi
configure_release
compile build pglass
for script in "$root"/tests/external/check_*.py; do
    say "${script#"$root"/}"
    TF_CPP_MIN_LOG_LEVEL=2 "$python" "$script" "$root/build/bin/pglass"
done
