#!/usr/bin/env bash
# Newer instructions stay inside their own kernels, even in a Debug build, where nothing is inlined.
# apt: qemu-user
source "$(dirname "$0")/../step.sh"

build_debug visc_fixed_scene

# The linker keeps any one copy of a weak function, so a kernel's must all carry the kernel's name.
# xsimd calls two kinds that only return an integer constant, which takes no newer instruction.
harmless='^_ZNSt14numeric_limitsI[ahstijlm]E|^_ZNKSt17integral_constantI'
for folder in "$debug"/src/CMakeFiles/visc_kernels_*.dir; do
    isa=$(basename "$folder" .dir)
    isa=${isa#visc_kernels_}
    [[ $isa != portable ]] || continue
    find "$folder" -name '*.o' -exec nm --defined-only {} + | awk '$2 == "W" { print $3 }' | sort -u >"$work/$isa.txt"
    [[ -s $work/$isa.txt ]] || fail "found no symbols in $folder"
    if grep -vE "$isa|$harmless" "$work/$isa.txt" | c++filt; then fail "other code could link to these $isa functions"; fi
    echo "checked $(wc -l <"$work/$isa.txt") weak functions of the $isa kernel"
done

check_fixed_scene qemu-x86_64 -cpu Nehalem "$debug/visc_fixed_scene" sse42
check_fixed_scene qemu-x86_64 -cpu core2duo "$debug/visc_fixed_scene" portable
