#pragma once

#include <benchmark/benchmark.h>

#include "level/registered_level.hpp"
#include "picture/workload.hpp"

namespace visc::benchmarks {

// Towns of 10,000 to 1,000,000 objects.
void register_growth_benchmarks();
// A level's frames, whole and stage by stage. The workload must outlive the run.
void register_frame_benchmarks(const Workload& workload);

// Returns the length of the draw list.
uint32_t cull(visc_camera* camera, const visc_view& view, const visc_jobs* jobs = nullptr);

// Shows as the time of one of an iteration's `frames`.
inline benchmark::Counter time_of_one(size_t frames) {
    using benchmark::Counter;
    return {static_cast<double>(frames), Counter::kIsIterationInvariantRate | Counter::kInvert};
}

} // namespace visc::benchmarks
