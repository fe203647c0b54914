#!/usr/bin/env bash
# The README's two commands, with g++ and warnings as errors.
source "$(dirname "$0")/../step.sh"

with_release cmake --workflow --preset test
