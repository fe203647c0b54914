#!/usr/bin/env bash
# The [threads] tests under ThreadSanitizer.
source "$(dirname "$0")/../step.sh"

configure_clang "$work" -fsanitize=thread "${library_only[@]}" -DVISC_TEST_FILTER='[threads]'
build "$work" --target visc_catch2_tests
# This ThreadSanitizer cannot start under the wide address randomisation of newer kernels.
fixed_addresses=(setarch -R)
setarch -R true || fixed_addresses=()
TSAN_OPTIONS=halt_on_error=1 "${fixed_addresses[@]}" ctest --test-dir "$work" -L catch2 --verbose | tee "$work/output.txt"
grep -q 'All tests passed' "$work/output.txt" || fail "no test is tagged [threads]"
