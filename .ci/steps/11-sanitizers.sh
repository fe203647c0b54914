#!/usr/bin/env bash
# The tests and the fuzzers' seeds under AddressSanitizer and UndefinedBehaviorSanitizer, built by clang.
source "$(dirname "$0")/../step.sh"

configure_clang "$work" "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all" \
    -DVISC_BUILD_FUZZERS=ON -DVISC_BUILD_PLUGIN=OFF -DVISC_TEST_FILTER='~[slow]'
build "$work"
UBSAN_OPTIONS=print_stacktrace=1 run_tests "$work"
