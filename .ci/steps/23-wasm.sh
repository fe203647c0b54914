#!/usr/bin/env bash
# The library's tests on WebAssembly with SIMD, under node.
# apt: emscripten
source "$(dirname "$0")/../step.sh"

test_platform /usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake -DCMAKE_CROSSCOMPILING_EMULATOR=node
check_fixed_scene node "$work/visc_fixed_scene.js" wasm
