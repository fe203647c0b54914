// Draws occluders into one window of the picture.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/lens.hpp"
#include "raster/occluder_set.hpp"
#include "raster/sheets.hpp"
#include "raster/stage.hpp"

namespace visc::raster {

// The size of one draw call.
struct Workload {
    uint64_t triangles = 0;
    uint32_t most_faces = 0;   // in one mesh
    uint64_t seamed_faces = 0; // in all the members that have seams
    uint32_t set_members = 0;
    uint32_t occluders = 0;
};

// An occluder's box on screen.
struct Candidate {
    CellRect rect;
    float nearness;
    uint32_t index;
};

class Painter {
public:
    Painter(const RasterKernel& kernel, const Allocator& allocator);

    // Nothing else here allocates or fails.
    void reserve(const Workload& workload);
    Candidate* candidates() { return candidates_.data(); }
    void start(const Grid& grid, const Lens& lens);
    void draw(const Shape& shape, const Affine& transform);
    void draw(const OccluderSet& set, uint32_t member);
    void finish();

private:
    static constexpr uint32_t kAbsent = UINT32_MAX;

    void join_seams(const OccluderSet& set, uint32_t member, uint32_t first_face);
    void draw_waiting();
    void forget_members();

    Stage stage_;
    Sheets sheets_;
    Vector<Candidate> candidates_;
    Grid grid_{};
    const Lens* lens_ = nullptr;

    // Members with seams stay on the stage. Their faces are numbered from 0, and any other mesh's after them.
    Vector<Links> links_;
    Vector<uint32_t> first_faces_; // for each member of the set
    Vector<uint32_t> members_;     // those that are not absent
    uint32_t face_count_ = 0, face_limit_ = 0;
    uint32_t first_waiting_ = 0, waiting_ = 0;
};

} // namespace visc::raster
