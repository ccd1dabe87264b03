#!/usr/bin/env bash
# Checks the packages in build/packages with their validators, then uses them in a clean Debian root
# that has no Qt, no conda and no checkout. Screenshots go to build/screenshots.
set -euo pipefail
if [ "$(id -u)" != 0 ]; then exec sudo --preserve-env=HOME,XDG_CACHE_HOME "$0"; fi
# shellcheck source=packaging/desktop.sh
source "$(dirname "$0")/../desktop.sh"

system=$scratch/system
files=$scratch/files

# Mounts live in a namespace of their own, so they end with the command.
inside() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount sh -c 'mount -t proc proc "$1/proc" && mount --bind "$2" "$1$2" && shift 2 && exec "$@"' \
        - "$system" "$files" chroot "$system" env -i HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 \
        DISPLAY="$DISPLAY" XDG_RUNTIME_DIR="$files/run" DEBIAN_FRONTEND=noninteractive "$@"
}

validate() {
    say "Validators"
    local share=$scratch/unpacked/usr/share
    dpkg-deb --extract "$files"/*.deb "$scratch/unpacked"
    # shellcheck disable=SC2016 # The loader expands it.
    ! grep -E 'RPATH|RUNPATH' <(find "$scratch/unpacked" -type f -exec readelf -d {} + 2>/dev/null) |
        grep -vE '\[\$ORIGIN(/\.\.)*\]' || fail "those search paths lead out of the package"
    desktop-file-validate "$share"/applications/*
    for page in "$share"/man/man1/*; do zcat "$page" | mandoc -T lint -W warning; done
    zsh -n "$share"/zsh/*/*
    fish --no-execute "$share"/fish/*/pglass.fish
    appstreamcli validate --no-net "$share"/metainfo/*
    lintian --allow-root --fail-on error,warning "$files"/*.deb
}

install_in_clean_root() {
    say "Installing in a clean root"
    local mirror
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase bookworm "$system" ${mirror:+"$mirror"} >>"$scratch/log"
    mkdir -p "$system$files"
    inside apt-get install -y --no-install-recommends "$files"/*.deb >>"$scratch/log" 2>&1
    inside "$files/checks/scripts/smoke-test.sh" protoglass pglass
    inside apt-get install -y --no-install-recommends shared-mime-info desktop-file-utils xdg-utils \
        libglib2.0-bin >>"$scratch/log" 2>&1
}

type_of() { inside gio info -a standard::content-type "$files/$1" | sed -n 's/.*content-type: //p'; }

check_file_types() {
    say "File types"
    expect application/protobuf type_of first.pb
    expect application/x-tensorflow-metagraph type_of model.meta
    expect application/x-tensorflow-events type_of events.out.tfevents.1.host
    expect text/x-protobuf-text type_of projector_config.pbtxt
    expect text/plain type_of another-programs.meta
}

drag_from_file_manager() {
    HOME=$scratch background pcmanfm "$files/dropbox"
    eventually "the file manager" windows_titled dropbox
    wmctrl -r Protoglass -e 0,600,0,1000,800
    wmctrl -r dropbox -e 0,0,0,580,400
    sleep 2
    xdotool mousemove 215 135 mousedown 1
    for x in 240 300 500 700 900 1000; do xdotool sleep 0.3 mousemove $x 300; done
    xdotool sleep 1 mouseup 1
}

use_the_window() {
    say "Opening, editing, saving and dropping"
    # On no known desktop, xdg-open goes by a file's content alone.
    background inside env XDG_CURRENT_DESKTOP=GNOME xdg-open "$files/first.pb"
    await_file first.pb
    edit_and_save saver_def.max_to_keep 42
    eventually "the save" prints 42 inside pglass get "$files/first.pb" saver_def.max_to_keep
    inside gio open "$files/projector_config.pbtxt"
    await_file projector_config.pbtxt
    drag_from_file_manager
    await_file train.tfrecord
    screenshot linux
    close_window
}

remove() {
    say "Removing"
    inside dpkg --purge protoglass >>"$scratch/log"
    ! find "$system"/{etc,usr,var} -iname '*protoglass*' -o -iname '*pglass*' -o -iname '*protobuf*' | grep . ||
        fail "those were left behind"
    ! grep -rli protoglass "$system"/usr/share/{applications,mime} || fail "those still name the program"
}

use_the_tarball() {
    say "The tarball, on X11 and Wayland"
    local bin="$files/a folder/bin"
    tar -xf "$files"/*.tar.xz --strip-components=1 --one-top-level="${bin%/*}"
    inside "$files/checks/scripts/smoke-test.sh" "$bin/protoglass" "$bin/pglass"
    XDG_RUNTIME_DIR=$files/run background weston --backend=headless-backend.so --socket=wayland-0 --no-config
    eventually Weston test -S "$files/run/wayland-0"
    inside env -u DISPLAY WAYLAND_DISPLAY=wayland-0 QT_QPA_PLATFORM=wayland \
        "$files/checks/scripts/smoke-test.sh" "$bin/protoglass" "$bin/pglass"
}

apt_install debootstrap lintian appstream desktop-file-utils mandoc zsh fish pcmanfm weston
mkdir -p "$files"/{checks,dropbox}
mkdir -m 700 "$files/run"
(cd "$root" && cp -r --parents scripts resources/samples "$files/checks")
cp "$root"/build/packages/* "$samples/projector_config.pbtxt" "$files"
cp "$samples/train.tfrecord" "$files/dropbox"
cp "$samples/model.ckpt.meta" "$files/first.pb"
cp "$samples/model.ckpt.meta" "$files/model.meta"
cp "$samples"/events.out.* "$files/events.out.tfevents.1.host"
echo "fileFormatVersion: 2" >"$files/another-programs.meta"

validate
start_desktop "$root/build/screenshots"
install_in_clean_root
check_file_types
use_the_window
remove
use_the_tarball
say "The Linux packages work"
