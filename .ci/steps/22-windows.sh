#!/usr/bin/env bash
# The library's tests on Windows, built by MinGW-w64 and run by wine.
# apt: g++-mingw-w64-x86-64-posix wine wine64 llvm
source "$(dirname "$0")/../step.sh"

export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
# Wine's services start here, so that they hold none of CTest's pipes open.
wineboot --init >"$work/wine.txt" 2>&1
trap 'wineserver --kill || true' EXIT

test_platform "$root/cmake/toolchains/mingw.cmake" -DCMAKE_CXX_LINKER_LAUNCHER="$root/.ci/mingw-link.sh" \
    -DCMAKE_AR=/usr/bin/llvm-ar -DCMAKE_RANLIB=/usr/bin/llvm-ranlib
check_fixed_scene wine "$work/visc_fixed_scene.exe"
x86_64-w64-mingw32-objdump -p "$work/visc.dll" | sed -n '/Name Pointer\] Table/,/^$/s/.*\[ *[0-9]*\] //p' | check_exports
