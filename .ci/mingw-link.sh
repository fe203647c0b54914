#!/usr/bin/env bash
# Wraps MinGW's link commands. GNU ld takes half a minute over each unoptimised test program, so lld links
# those, through clang, since this g++ cannot be pointed at it. The DLL is linked as usual.
set -euo pipefail
[[ " $* " != *' -shared '* ]] || exec "$@"
runtime=$(dirname "$("$1" -print-libgcc-file-name)")
exec clang++ --target=x86_64-w64-mingw32 -fuse-ld=lld -pthread -L"$runtime" "${@:2}"
