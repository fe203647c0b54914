#!/usr/bin/env bash
# The crates against the release build, and then from a git URL, where cargo builds the library itself.
source "$(dirname "$0")/../step.sh"

PATH=$PATH:$HOME/.cargo/bin
if ! cargo clippy --version >/dev/null 2>&1; then
    install_conda rust rust
    PATH=$tools/rust/bin:$PATH
fi

build_release visc_static
with_release cp -u "$release/libvisc.a" "$work"
(
    export VISC_LIB_DIR=$work CARGO_TARGET_DIR=$work/target RUSTDOCFLAGS='-D warnings'
    cargo fmt --check
    cargo clippy --quiet --locked --offline --all-targets -- -D warnings
    cargo doc --quiet --locked --offline --no-deps
    cargo test --quiet --locked --offline --package visc
)

make_outside
copy_to_git "$outside/visc"
cd "$outside"
# A home of its own keeps the clone out of the user's. Unoptimised, since only the packaging is on trial.
export CARGO_HOME=$outside/home CCACHE_BASEDIR=$outside VISC_CMAKE_ARGS='-DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_UNITY_BUILD=ON'
cargo new --quiet --vcs none game
cd game
cargo add --quiet visc --git "file://$outside/visc"
cp ../visc/bindings/rust/visc/examples/wall.rs src/main.rs
cargo run --quiet | diff ../visc/bindings/example-output.txt -
echo "cargo built visc from a git URL, and it culled"
