#!/usr/bin/env bash
# clang-tidy, with clang's warnings as errors, on every C and C++ file.
# apt: clang-tidy libglfw3-dev libimgui-dev libgl-dev
source "$(dirname "$0")/../step.sh"

configure_clang "$work" "" -DVISC_BUILD_BENCHMARKS=ON -DVISC_BUILD_VIEWER=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
project_files '*.c' '*.cpp' | xargs -P 2 -n 1 clang-tidy --quiet -p "$work"
