#!/usr/bin/env bash
# Newer instructions stay inside their own kernels, even in a Debug build, where nothing is inlined.
# apt: qemu-user
source "$(dirname "$0")/../step.sh"

build_debug visc_fixed_scene

# The linker keeps any one copy of a weak function, so a kernel's must all carry the kernel's name.
for folder in "$debug"/src/CMakeFiles/visc_kernels_*.dir; do
    isa=$(basename "$folder" .dir)
    isa=${isa#visc_kernels_}
    [[ $isa != portable ]] || continue
    find "$folder" -name '*.o' -exec nm --defined-only {} + | awk '$2 == "W" { print $3 }' | sort -u >"$work/$isa.txt"
    [[ -s $work/$isa.txt ]] || fail "found no symbols in $folder"
    if grep -v "$isa" "$work/$isa.txt" | c++filt; then fail "other code could link to these $isa functions"; fi
    echo "all $(wc -l <"$work/$isa.txt") weak functions of the $isa kernel are its own"
done

check_fixed_scene qemu-x86_64 -cpu Nehalem "$debug/visc_fixed_scene" sse42
check_fixed_scene qemu-x86_64 -cpu core2duo "$debug/visc_fixed_scene" portable
