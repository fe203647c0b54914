name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    name: .ci/run
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends build-essential bzip2 ca-certificates cmake curl git
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy, rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$PWD" && bash .ci/run

  native:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: linux-x64, os: ubuntu-24.04, programs: build/release}
          - {name: linux-arm64, os: ubuntu-24.04-arm, programs: build/release}
          - {name: apple-clang-arm64, os: macos-15, programs: build/release}
          - {name: msvc-x64, os: windows-2022, programs: build/release/Release}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cmake --workflow --preset demo
      - run: cmake --workflow --preset test
      - name: Cull through the installed package
        run: |
          cmake --install build/release --config Release --prefix "$RUNNER_TEMP/visc"
          cmake -S tests/packages/installed -B build/installed -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/visc"
          cmake --build build/installed --config Release
          ctest --test-dir build/installed --build-config Release --output-on-failure --no-tests=error
      - run: ${{ matrix.programs }}/visc_fixed_scene | tr -d '\r' >${{ matrix.name }}.txt
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-${{ matrix.name }}
          path: ${{ matrix.name }}.txt

  hashes:
    name: The fixed scene hashes alike
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: hashes-*
          merge-multiple: true
      - run: diff --from-file linux-x64.txt ./*.txt
