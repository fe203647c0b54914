#!/usr/bin/env bash
# apt: clang-format shellcheck
source "$(dirname "$0")/../step.sh"

project_files '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
project_files .ci/run .ci/fuzz '*.sh' | xargs shellcheck
echo "clang-format and shellcheck found nothing"
