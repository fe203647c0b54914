#!/usr/bin/env bash
# Both ways of fetching a missing dependency. A local folder stands in for the host of the source archives.
source "$(dirname "$0")/../step.sh"

make_outside
unset CMAKE_PREFIX_PATH
fresh() { cmake -S "$root" -B "$outside/$1" -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON "${@:2}"; }
compile_with_xsimd() { cmake --build "$outside/$1" --target src/CMakeFiles/visc_kernels_sse42.dir/core/simd.cpp.o; }

hidden=()
for package in Catch2 CLI11 nlohmann_json TinyGLTF tinyobjloader draco glm; do
    hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done
retry fresh packages -DVISC_FETCH=packages -DVISC_STB_LIBRARY=OFF "${hidden[@]}" | grep Fetching
compile_with_xsimd packages

archive=$(sed -nE 's|.*SOURCE (xtensor-stack/xsimd) (\w+).*|\1/archive/\2.tar.gz|p' cmake/Providers.cmake)
mkdir -p "$(dirname "$outside/host/$archive")"
tar -czf "$outside/host/$archive" -C "$tools" xsimd/include
fresh sources -DVISC_FETCH=sources -DVISC_SOURCE_URL="file://$outside/host" "${library_only[@]}" \
    -DVISC_BUILD_TESTS=OFF | grep Fetching
compile_with_xsimd sources

if fresh never -DVISC_FETCH=never >"$outside/never.txt" 2>&1; then fail "VISC_FETCH=never fetched xsimd"; fi
grep 'xsimd was not found' "$outside/never.txt"
