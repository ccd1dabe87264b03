# The two sets of dependencies, conda-forge's and the system's, and building a preset with one of them.
# shellcheck shell=bash
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

case $(uname -s) in
Linux) platform=linux ;;
Darwin) platform=macos ;;
*) platform=windows ;;
esac

conda_tool() {
    local tool
    for tool in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
        command -v "$tool" && return
    done
}

# Makes the environment in a folder match a file. The specs are passed as arguments,
# since micromamba, mamba and conda each treat platform selectors differently.
conda_install() {
    local file=$1 prefix=$2 wanted spec specs=() verb=create tool
    wanted=$(tr -d '\r' <"$file" |
        sed -n -e "s/ *# \[$platform\]//" -e '/#/d' -e '/^dependencies:/,$s/^ *- *//p')
    [ "$wanted" != "$(cat "$prefix/.specs" 2>/dev/null)" ] || return 0
    tool=$(conda_tool) || fail "this needs micromamba, mamba or conda, to install ${file#"$root"/}"
    while read -r spec; do specs+=("$spec"); done <<<"$wanted"
    [ ! -d "$prefix/conda-meta" ] || verb=install
    say "Installing ${file#"$root"/} into $prefix"
    "$tool" "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${specs[@]}" >&2
    echo "$wanted" >"$prefix/.specs"
}

use_conda_stack() {
    local prefix=$cache/env
    conda_install "$root/environment.yml" "$prefix"
    case $platform in
    linux) export CXX=$prefix/bin/g++ ;;
    macos) xcode-select -p >/dev/null || fail "install Apple's compiler first: xcode-select --install" ;;
    windows)
        have cl || fail "start this shell from Visual Studio's x64 Native Tools prompt"
        prefix=$prefix/Library
        export CXX=cl
        ;;
    esac
    export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
    stack=conda
}

use_system_stack() {
    if have apt-get; then
        apt_install g++ cmake ninja-build ccache qt6-base-dev qt6-qpa-plugins libgl-dev fonts-dejavu-core \
            libprotobuf-dev libprotoc-dev protobuf-compiler libspdlog-dev libcli11-dev libre2-dev \
            libzstd-dev zlib1g-dev libisal-dev
    elif ! have cmake || ! have ninja || ! have protoc; then
        name_packages
    fi
    stack=system
}

name_packages() {
    fail "some dependencies are missing. Install micromamba, mamba or conda, and ./dev gets them all. Or:
  Fedora  sudo dnf install gcc-c++ cmake ninja-build qt6-qtbase-devel protobuf-devel protobuf-compiler \\
              spdlog-devel cli11-devel re2-devel libzstd-devel zlib-devel isa-l-devel
  Arch    sudo pacman -S base-devel cmake ninja qt6-base protobuf spdlog cli11 re2 zstd zlib isa-l
  macOS   brew install cmake ninja qt protobuf spdlog cli11 re2 zstd isa-l"
}

use_default_stack() {
    case ${PROTOGLASS_STACK:-} in
    conda) use_conda_stack ;;
    system) use_system_stack ;;
    "") if conda_tool >/dev/null; then use_conda_stack; else use_system_stack; fi ;;
    *) fail "PROTOGLASS_STACK is \"$PROTOGLASS_STACK\"; it can be conda or system" ;;
    esac
}

# configure PRESET FOLDER [CMAKE OPTION...]: only when the stack, the presets or the options have changed.
configure() {
    local preset=$1 folder=$root/$2 settings fresh=--fresh
    shift 2
    if have ccache && [ "$platform" != windows ]; then
        export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1
        export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    fi
    settings="$stack $root $preset $* $(cksum <"$root/CMakePresets.json")"
    case $(cat "$folder/.settings" 2>/dev/null) in
    "$settings") return 0 ;;
    "$stack $root "*) fresh= ;;
    esac
    if ! cmake -S "$root" -B "$folder" --preset "$preset" --log-level=WARNING $fresh "$@" >&2; then
        [ "$stack" != system ] || have apt-get || name_packages
        exit 1
    fi
    echo "$settings" >"$folder/.settings"
}

# compile FOLDER [TARGET...]
compile() {
    local folder=$root/$1
    shift
    cmake --build "$folder" --parallel "$jobs" --target "${@:-all}"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    local folder=$root/$1
    shift
    ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error --no-label-summary "$@"
}

configure_release() {
    use_default_stack
    # Warnings are errors only where environment.yml decides the compiler's version.
    local werror=OFF
    [ "$stack $platform" != "conda linux" ] || werror=ON
    configure release build -DPROTOGLASS_WERROR=$werror
}
