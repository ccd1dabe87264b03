# A private X11 desktop, and driving the window on it as a person would. For the verify.sh scripts.
# shellcheck shell=bash
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

scratch=$(mktemp -d)
samples=$root/resources/samples
export samples
started=()

background() {
    "$@" >>"$scratch/log" 2>&1 &
    started+=($!)
}

clean_up() {
    local status=$?
    if [ $status != 0 ]; then
        [ ! -f "$scratch/log" ] || tail -n 30 "$scratch/log" >&2
        [ -z "${screenshots:-}" ] || screenshot failure || true
    fi
    [ "${WINEPREFIX:-}" != "$scratch/wine" ] || wineserver --kill || true
    kill "${started[@]}" 2>/dev/null || true
    rm -rf "$scratch"
}
trap clean_up EXIT

# start_desktop SCREENSHOT_FOLDER
start_desktop() {
    apt_install xvfb xdotool openbox imagemagick wmctrl
    background Xvfb -displayfd 3 -screen 0 1600x900x24 3>"$scratch/display"
    eventually Xvfb test -s "$scratch/display"
    DISPLAY=:$(cat "$scratch/display")
    export DISPLAY
    background openbox
    eventually openbox wmctrl -m
    screenshots=$1
    mkdir -p "$screenshots"
}

screenshot() { import -window root "$screenshots/$1.png"; }
windows_titled() { wmctrl -l | grep -E -- "$1" | cut -d' ' -f1 | grep .; }

# Waits until the one window of Protoglass shows the named file, and focuses it.
await_file() {
    eventually "$1 to open" windows_titled "$1.*Protoglass"
    [ "$(windows_titled 'Protoglass$' | wc -l)" = 1 ] || fail "$1 opened a second window"
    xdotool windowactivate --sync "$(windows_titled 'Protoglass$')"
    sleep 2 # The title is set before the rows are in.
}

# edit_and_save PATH VALUE
edit_and_save() {
    xdotool key ctrl+l sleep 1 type "$1"
    xdotool sleep 1 key Return sleep 1 key F2 sleep 1 key ctrl+a type "$2"
    xdotool sleep 1 key Return sleep 1 key ctrl+s
}

close_window() {
    wmctrl -i -c "$(windows_titled 'Protoglass$')"
    eventually "the window to close" no_window
}

no_window() { ! windows_titled 'Protoglass$'; }

# prints TEXT COMMAND...
prints() { [ "$("${@:2}" | tr -d '\r')" = "$1" ]; }
expect() { prints "$@" || fail "${*:2} did not print $1"; }
