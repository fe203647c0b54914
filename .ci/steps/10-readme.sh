#!/usr/bin/env bash
# The README's two commands, with g++ and warnings as errors.
source "$(dirname "$0")/../step.sh"

for preset in demo test; do
    grep -qF "cmake --workflow --preset $preset" README.md || fail "the README no longer gives the $preset command"
    with_release cmake --workflow --preset $preset
done
