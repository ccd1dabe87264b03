#!/usr/bin/env bash
# Behind ./dev package. Usage: package.sh [--verify | --windows]
set -euo pipefail
# shellcheck source=scripts/stacks.sh
source "$(dirname "$0")/stacks.sh"

# pack FOLDER: leaves only the finished packages in FOLDER/packages.
pack() {
    rm -rf "${root:?}/$1/packages"
    (umask 022 && cd "$root/$1" && cpack)
    rm -rf "$root/$1/packages/_CPack_Packages"
}

package_native() {
    configure_release
    if [ "$platform" = linux ] && [ "$stack" = system ]; then apt_install dpkg-dev file; fi
    if [ "$platform" = windows ]; then
        PATH="$PATH:/c/Program Files (x86)/NSIS"
        have makensis || fail "install NSIS first: winget install NSIS.NSIS"
    fi
    compile build protoglass pglass
    pack build
}

package_windows() {
    "$root/scripts/windows-dependencies.sh"
    apt_install nsis
    stack=mingw
    configure windows-cross build-windows -DCMAKE_PREFIX_PATH="$cache/windows/prefix"
    compile build-windows
    pack build-windows
    "$root/packaging/windows/verify.sh"
}

case ${1:-} in
"") package_native ;;
--verify)
    [ "$platform" = linux ] || fail "--verify is for Linux; scripts/smoke-test.sh tries any installed copy"
    package_native
    "$root/packaging/linux/verify.sh"
    ;;
--windows) package_windows ;;
*) fail "package takes --verify or --windows, not \"$1\"" ;;
esac
