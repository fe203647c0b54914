#!/usr/bin/env bash
# apt: python3
source "$(dirname "$0")/../step.sh"

project_files . | xargs python3 .ci/check_docs.py
