#!/usr/bin/env bash
# Renders the application icon's PNG, ICO and ICNS files from its SVG. Run it after changing the SVG.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
apt_install librsvg2-bin icoutils icnsutils

sizes=$(mktemp -d)
trap 'rm -r "$sizes"' EXIT
cd "$root/resources/icons"
for size in 16 24 32 48 64 128 256 512; do
    rsvg-convert --width $size protoglass.svg --output "$sizes/$size.png"
done
cp "$sizes/256.png" protoglass.png
icotool --create --output protoglass.ico "$sizes"/{16,24,32,48,64}.png --raw "$sizes/256.png"
png2icns protoglass.icns "$sizes"/{16,32,128,256,512}.png >/dev/null
