#!/usr/bin/env bash
# The shared library exports visc.h and nothing else, and its ABI is the one stored in tests/abi/baseline.
# After an addition to the header, store the new one with: VISC_REFRESH_ABI=1 bash .ci/run abi
# apt: abigail-tools
source "$(dirname "$0")/../step.sh"

baseline=tests/abi/baseline
build_debug visc_shared
nm -D --defined-only "$debug/libvisc.so" | awk '{ print $3 }' | check_exports

abidw --headers-dir include --drop-private-types --exported-interfaces-only --drop-undefined-syms --no-corpus-path \
    --no-comp-dir-path --no-show-locs --no-elf-needed --no-parameter-names --short-locs --type-id-style hash \
    --out-file "$work/libvisc.abi" "$debug/libvisc.so"

# Constants are compiled into callers, so the library's debug information cannot vouch for them.
{
    printf '#include <stdio.h>\n#include <visc.h>\nint main(void) {\n'
    sed -nE 's/^#define (VISC_MAX_\w+|VISC_LEVEL_SLOTS) .*/\1/p' include/visc.h |
        cat - <(grep -oP 'VISC_\w+(?= = )' include/visc.h) | LC_ALL=C sort |
        sed 's/.*/printf("& %lld\\n", (long long)&);/'
    echo '}'
} | cc -Iinclude -x c - -o "$work/constants"
"$work/constants" >"$work/constants.txt"

compare() { abidiff --leaf-changes-only "$1" "$work/libvisc.abi"; }

changed=0
compare $baseline/libvisc.abi || changed=1
diff $baseline/constants.txt "$work/constants.txt" || changed=1
if [[ -n ${VISC_REFRESH_ABI:-} ]]; then
    cp "$work/libvisc.abi" "$work/constants.txt" $baseline
    echo "Stored the new baseline. Hold the changes above to docs/compatibility.md before committing it."
elif ((changed)); then
    fail "the ABI has changed. If docs/compatibility.md allows that, run: VISC_REFRESH_ABI=1 bash .ci/run abi"
fi

sed "/name='visc_mesh_data'/,/<\/class-decl>/s/layout-offset-in-bits='32'/layout-offset-in-bits='40'/" \
    $baseline/libvisc.abi >"$work/moved.abi"
if compare "$work/moved.abi" >/dev/null; then fail "abidiff does not notice a field that has moved"; fi
echo "the ABI matches: $(grep -c '<elf-symbol ' $baseline/libvisc.abi) functions, $(wc -l <$baseline/constants.txt) constants"
