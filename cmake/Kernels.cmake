# A kernel source is compiled once for each instruction set, into namespace visc::VISC_ISA, and
# exports one constant table of functions. It must call no std:: template and no shared inline
# function: the linker could pick the AVX2 copy of one for code that runs on any CPU.

if(EMSCRIPTEN)
    set(VISC_KERNEL_FAMILY WASM)
    set(VISC_ISAS wasm portable)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(VISC_KERNEL_FAMILY X86)
    set(VISC_ISAS avx2 sse42 portable)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(VISC_KERNEL_FAMILY NEON)
    set(VISC_ISAS neon portable)
else()
    set(VISC_KERNEL_FAMILY NONE)
    set(VISC_ISAS portable)
endif()

set(VISC_FLAGS_portable -DXSIMD_WITH_EMULATED=1)
set(VISC_FLAGS_wasm -msimd128)
if(MSVC)
    set(VISC_FLAGS_avx2 /arch:AVX2)
else()
    set(VISC_FLAGS_sse42 -msse4.2 -mpopcnt)
    set(VISC_FLAGS_avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
endif()

# Settings for all of the library's code.
function(visc_library_settings target)
    visc_warnings(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE VISC_KERNELS_${VISC_KERNEL_FAMILY})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(NOT MSVC)
        # Fused multiply-adds would round differently from one processor to the next.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
    endif()
endfunction()

function(visc_kernel_sources)
    foreach(isa ${VISC_ISAS})
        target_sources(visc_kernels_${isa} PRIVATE ${ARGN})
    endforeach()
endfunction()
