#!/usr/bin/env bash
# Uses the packages in build-windows/packages in a new Wine prefix, then runs the test suites there.
# Screenshots go to build-windows/screenshots.
set -euo pipefail
# shellcheck source=packaging/desktop.sh
source "$(dirname "$0")/../desktop.sh"

build=$root/build-windows
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
drive=$WINEPREFIX/drive_c
installer=("$build"/packages/*.exe)

# registry KEY [VALUE]: prints a value, the key's default unless one is named.
registry() {
    local which=(/ve)
    [ $# = 1 ] || which=(/v "$2")
    wine reg query "$1" "${which[@]}" | sed -n 's/.*REG_SZ *//p'
}

# install_for HIVE FOLDER [OPTION]
install_for() {
    local classes="$1\\Software\\Classes"
    wine reg add "$classes\\.onnx" /ve /d Other.Program /f >/dev/null
    wine "${installer[0]}" /S "${@:3}"
    [ -f "$2/protoglass.exe" ] || fail "nothing was installed in $2"
    find "$drive" -path '*Start Menu*/Protoglass.lnk' | grep -q . || fail "the Start menu has no entry"
    expect Protoglass.Binary registry "$classes\\.pb"
    expect Other.Program registry "$classes\\.onnx"
    registry "$classes\\.onnx\\OpenWithProgids" Protoglass.Onnx >/dev/null
    registry "$classes\\.meta\\OpenWithProgids" Protoglass.MetaGraph >/dev/null
}

# uninstall_for HIVE FOLDER
uninstall_for() {
    wine "$2/uninstall.exe" /S
    wineserver --wait
    ! grep -i protoglass "$WINEPREFIX"/*.reg | grep -iE 'Classes|Uninstall|App Paths|"Protoglass\.' ||
        fail "those were left in the registry"
    [ ! -e "$2" ] || fail "$2 was left behind"
    ! find "$drive" -name Protoglass.lnk | grep . || fail "that was left behind"
    expect Other.Program registry "$1\\Software\\Classes\\.onnx"
}

use_the_window() {
    local folder="données 模型"
    mkdir "$drive/$folder"
    cp "$samples/model.ckpt.meta" "$drive/$folder/modèle.pb"
    cp "$samples/train.tfrecord" "$drive/$folder"
    background wine start "C:\\$folder\\modèle.pb"
    await_file "le.pb"
    edit_and_save saver_def.max_to_keep 42
    eventually "the save" prints 42 wine "$1/pglass.exe" get "C:\\$folder\\modèle.pb" saver_def.max_to_keep
    screenshot windows
    background wine start "C:\\$folder\\train.tfrecord"
    await_file train.tfrecord
    screenshot windows-second-file
    close_window
}

apt_install wine wine64 unzip fonts-dejavu-core
start_desktop "$build/screenshots"
wineboot --init >>"$scratch/log" 2>&1
wine winecfg -v win10

say "Installing for one user, twice over"
folder=$drive/users/$(id -un)/AppData/Local/Programs/Protoglass
install_for HKCU "$folder"
install_for HKCU "$folder"
uninstall_for HKCU "$folder"

# Wine follows only the associations of the whole machine.
say "Installing for all users, opening, editing and saving"
folder="$drive/Program Files/Protoglass"
install_for HKLM "$folder" /AllUsers
use_the_window "$folder"
uninstall_for HKLM "$folder"

say "The portable zip"
unzip -q "$build"/packages/*.zip -d "$drive/portable"
background wine "$drive"/portable/*/protoglass.exe "$samples/train.tfrecord"
await_file train.tfrecord
close_window

say "The test suites"
runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
export WINEPATH="$cache/windows/prefix/bin;$runtime;/usr/x86_64-w64-mingw32/lib"
# Wine hides variables that start with QT_, and passes these on without the WINE.
export WINEQT_QPA_PLATFORM=offscreen WINEQT_QPA_FONTDIR=Z:/usr/share/fonts/truetype/dejavu
# Otherwise a suite starts Wine's services, and CTest waits for them to close its output.
wineserver --wait
wineserver --persistent
wineboot >>"$scratch/log" 2>&1
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error --no-label-summary
