#!/usr/bin/env bash
# The library's tests on AArch64 with NEON, under qemu.
# apt: g++-aarch64-linux-gnu qemu-user
source "$(dirname "$0")/../step.sh"

test_platform "$root/cmake/toolchains/aarch64.cmake"
check_fixed_scene qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu "$work/visc_fixed_scene" neon
