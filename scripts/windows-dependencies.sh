#!/usr/bin/env bash
# Cross-builds Qt, protobuf and the smaller libraries for Windows from Debian's source packages.
# Each is built once, into the cache; an interrupted run carries on where it stopped.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

work=$cache/windows
prefix=$work/prefix

# A private apt state with the machine's own Debian entries as deb-src, so /etc stays untouched.
source_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Unpacks the upstream archive: Debian's patches are for Linux.
fetch() {
    local name=$1
    [ ! -d "$work/source/$name" ] || return 0
    mkdir -p "$work/apt/lists/partial" "$work/downloads" "$work/source/$name.partial"
    # shellcheck disable=SC2016 # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Origin: Debian' 'Identifier: Packages' | sort -u >"$work/apt/sources.list"
    source_apt update
    (cd "$work/downloads" && source_apt source --download-only "$name")
    tar -xf "$work/downloads/$name"_*.orig.tar.?z --strip-components=1 -C "$work/source/$name.partial"
    mv "$work/source/$name.partial" "$work/source/$name"
}

cmake_install() {
    local source=$1 build=$work/build/${1%%/*}
    shift
    cmake -S "$work/source/$source" -B "$build" -G Ninja --toolchain "$work/MinGW.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_PREFIX_PATH="$prefix" "$@"
    cmake --build "$build" --parallel "$jobs"
    cmake --install "$build" --strip
    rm -rf "$build"
}

build_qt6-base() {
    local feature features=()
    # tabletevent: Debian strips its headers. The program uses none of the others.
    for feature in tabletevent dbus sql xml printsupport concurrent vulkan pkg_config zstd system_zlib \
        schannel ssl dtls http dnslookup networklistmanager networkdiskcache sspi socks5 \
        pdf textodfwriter mdiarea wizard calendarwidget lcdnumber dial fontdialog direct2d1_1 \
        androiddeployqt tuiotouch; do
        features+=("-DFEATURE_$feature=OFF")
    done
    # MinGW frees a thread's variables before it runs their destructors, which then crash. So these get none.
    sed -i -E 's/(static thread_local) (std::unique_ptr<.*>) (\w+);/\1 auto\& \3 = *new \2;/' \
        "$work"/source/qt6-base/src/corelib/{text/qregularexpression,animation/qabstractanimation}.cpp
    cmake_install qt6-base "${features[@]}" -DINPUT_opengl=no -DINPUT_openssl=no -DFEATURE_optimize_size=ON \
        -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF
}

build_protobuf() {
    # protoc.exe is for the tests, which compare against it.
    cmake_install protobuf -Dprotobuf_BUILD_TESTS=OFF -Dprotobuf_WITH_ZLIB=OFF
}

build_fmtlib() { cmake_install fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF; }
build_spdlog() { cmake_install spdlog -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF; }

build_re2() {
    # Debian's archive leaves out the generated tables.
    cd "$work/source/re2/re2"
    sed -i 's|^_UNICODE_DIR = .*|_UNICODE_DIR = "/usr/share/unicode"|' unicode.py
    perl make_perl_groups.pl >perl_groups.cc
    /usr/bin/python3 make_unicode_casefold.py >unicode_casefold.cc
    /usr/bin/python3 make_unicode_groups.py >unicode_groups.cc
    cmake_install re2 -DRE2_BUILD_TESTING=OFF
}

build_cli11() {
    cmake_install cli11 -DCLI11_BUILD_TESTS=OFF -DCLI11_BUILD_EXAMPLES=OFF -DCLI11_BUILD_DOCS=OFF
}

build_libzstd() {
    cmake_install libzstd/build/cmake -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_BUILD_SHARED=OFF -DZSTD_LEGACY_SUPPORT=OFF
}

build_libisal() {
    local source=$work/source/libisal
    make -C "$source" -f Makefile.unx -j "$jobs" arch=mingw host_cpu=x86_64 AS=nasm \
        CC=x86_64-w64-mingw32-gcc-posix AR=x86_64-w64-mingw32-ar DEBUG= lib
    install -D -m 644 "$source/bin/isa-l.a" "$prefix/lib/libisal.a"
    install -D -m 644 -t "$prefix/include/isa-l" "$source"/include/*.h
}

apt_install g++-mingw-w64-x86-64-posix libz-mingw-w64-dev nasm make cmake ninja-build perl xz-utils \
    qt6-base-dev qt6-base-dev-tools qt6-base-private-dev protobuf-compiler python3-six unicode-data

# A half-finished build remembers where its toolchain file is, and a checkout may move.
install -C -D -m 644 -t "$work" "$root/cmake/MinGW.cmake"

for name in qt6-base protobuf fmtlib spdlog cli11 re2 libzstd libisal; do
    notice=$prefix/share/licenses/$name/copyright
    [ ! -f "$notice" ] || continue
    say "Building $name for Windows (log: $work/$name.log)"
    fetch "$name"
    ("build_$name") >"$work/$name.log" 2>&1
    # The licence notice goes in last, so it also marks the library as finished.
    mkdir -p "${notice%/*}"
    tar -xf "$work/downloads/$name"_*.debian.tar.xz --strip-components=1 -C "${notice%/*}" debian/copyright
done

# Notices for the libraries that come ready-built, and the licence texts that all of them refer to.
for name in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64; do
    install -D -m 644 -t "$prefix/share/licenses/$name" "/usr/share/doc/$name/copyright"
done
install -D -m 644 -t "$prefix/share/licenses/common-licenses" \
    /usr/share/common-licenses/{Apache-2.0,BSD,GPL-3,LGPL-3}
