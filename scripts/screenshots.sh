#!/usr/bin/env bash
# Behind ./dev screenshots: retakes the pictures in docs/images from the real window, on a display of its own.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

apt_install xvfb xdotool openbox imagemagick x11-utils fonts-dejavu-core
home=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$home"' EXIT
export XDG_CONFIG_HOME=$home/config XDG_DATA_HOME=$home/data XDG_STATE_HOME=$home/state QT_QPA_PLATFORM=xcb

Xvfb -displayfd 3 -screen 0 1400x900x24 3>"$home/display" 2>/dev/null &
started+=($!)
until [ -s "$home/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$home/display")
export DISPLAY
openbox --startup "touch $home/ready" 2>/dev/null &
started+=($!)
until [ -e "$home/ready" ]; do sleep 0.1; done

# shoot NAME SAMPLE PATH [KEY...]: opens a sample, goes to a path and presses some keys.
# The variables `theme` and `type` apply if they are set.
shoot() {
    local window program
    mkdir -p "$XDG_CONFIG_HOME/protoglass"
    printf '[v1]\ntheme=%s\n' "${theme:-light}" >"$XDG_CONFIG_HOME/protoglass/protoglass.ini"
    "$root/build/bin/protoglass" --new-window ${type:+--type "$type"} "$root/resources/samples/$2" &
    program=$!
    started+=("$program")
    window=$(timeout 20 xdotool search --sync --onlyvisible --pid $program | head -1)
    xdotool windowmove "$window" 20 40 windowsize "$window" 1280 720 windowactivate "$window" sleep 1 key ctrl+l
    xdotool type "$3"
    xdotool key --delay 400 Return "${@:4}" sleep 1
    # From the whole screen, so that pop-ups are in it.
    import -window root -crop "1280x720$(xwininfo -id "$window" | awk '/Corners/ { print $2 }')" +repage -strip \
        "$root/docs/images/$1.png"
    kill $program
    wait $program || true
}

mkdir -p "$root/docs/images"
shoot tree model.ckpt.meta 'graph_def.node[name="every_attr"].attr["tensor"]'
shoot table train.tfrecord . ctrl+shift+t
theme=dark shoot palette two_outputs . ctrl+shift+p t a b
type=none shoot schemaless model.ckpt.meta '2.1[3].2'
