# shellcheck shell=bash
# Every step starts by sourcing this file, which installs what the step's own comments declare:
#
#     # apt: PACKAGE...
#     # conda: NAME PACKAGE...      an environment in $tools/NAME
#     source "$(dirname "$0")/../step.sh"
#
# The step then runs in $root, stops at the first failure, and keeps its files in $work.
# Another step runs at the same time, so it writes nowhere else in the checkout.

set -euo pipefail
step_file=$(realpath "$0")
root=$(realpath "$(dirname "$step_file")/../..")
cd "$root"

tools=${VISC_CI_TOOLS:-/var/tmp/visc-ci-tools} # outlives the checkout
work=$root/build/ci/$(basename "$step_file" .sh | cut -d- -f2-)
release=$root/build/release
mkdir -p "$tools" "$work"

source .ci/install.sh
install_apt ccache ninja-build pkg-config clang lld libclang-rt-dev catch2 libbenchmark-dev libcli11-dev \
    nlohmann-json3-dev libstb-dev libtinygltf-dev libtinyobjloader-dev libdraco-dev
install_conda xsimd --no-deps xsimd=14.2
install_declared "$step_file"
[[ -z ${VISC_CI_INSTALL_ONLY:-} ]] || exit 0

export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CMAKE_PREFIX_PATH=$tools/xsimd CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} CCACHE_NOHASHDIR=1
if [[ -z ${VISC_TEST_DATA:-} && -d ../shared/data ]]; then
    VISC_TEST_DATA=$(realpath ../shared/data)
    export VISC_TEST_DATA
fi

fail() {
    echo "error: $*" >&2
    exit 1
}

# The project's files that match the patterns, committed or not.
project_files() { git ls-files --cached --others --exclude-standard -- "$@"; }

# Makes an empty folder outside the checkout, $outside, which goes when the step ends.
make_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
}

# configure FOLDER [CMAKE ARGUMENT...]: a build of the step's own, with warnings as errors.
configure() {
    cmake -S "$root" -B "$1" --log-level=WARNING -DVISC_WARNINGS_AS_ERRORS=ON \
        -DFETCHCONTENT_SOURCE_DIR_XSIMD="$tools/xsimd" -DVISC_PACKAGE_DIR="$root/build/ci/packages" "${@:2}"
}

# run_tests FOLDER [CTEST ARGUMENT...]
run_tests() { ctest --test-dir "$1" --output-on-failure --no-tests=error --timeout 1500 -j 2 "${@:2}"; }

# Runs a command while no other step changes $release. Steps leave that build's options alone.
with_release() {
    locked "$root/build/ci/release.lock" \
        cmake --preset release --log-level=WARNING -DVISC_WARNINGS_AS_ERRORS=ON -DVISC_BUILD_BENCHMARKS=ON
    locked "$root/build/ci/release.lock" "$@"
}

# build_release TARGET...: builds in the optimised g++ build that all steps share.
build_release() { with_release cmake --build "$release" --target "$@"; }
