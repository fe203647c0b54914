// Faces that are on screen, kept in slots until their sheets are drawn, and after that for the seams.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/clip.hpp"
#include "raster/kernels.hpp"

namespace visc::raster {

// What is known of a face, in one word: its slot, above these bits. 0 if it is not on screen.
constexpr uint32_t kFacing = kForward | kReversed;
constexpr uint32_t kWaiting = 4; // in no sheet yet
constexpr uint32_t kDrawn = 8;   // in an earlier sheet
constexpr uint32_t kClipped = 16;
constexpr uint32_t kSlotShift = 5;

// A face that was clipped is drawn as pieces, which have slots of their own.
struct Clipped {
    Segment sides[4];
    Segment cuts[6]; // always open: where the near plane cuts it, and what that takes of its sides
    uint32_t first_slot, slot_count, cut_count;
};

class Stage {
public:
    // A group's faces, and the pieces of all of them.
    static constexpr uint32_t kGroupSlots = 4 * kGroupFaces;

    Stage(const RasterKernel& kernel, const Allocator& allocator);

    // Makes room for faces that are numbered below `faces`, of which `at_once` are wanted on screen together.
    void reserve(uint32_t faces, uint64_t at_once);
    uint32_t slot_limit() const { return slot_limit_; }
    uint32_t slot_count() const { return slot_count_; }
    bool full() const {
        return slot_count_ + kGroupSlots > slot_limit_ || clipped_count_ + kGroupFaces > clipped_limit_;
    }

    // Numbers the group's faces from `first_face`. The stage must not be full. Returns how many may show.
    uint32_t add(const Grid& grid, const MeshLens& lens, const FaceGroup& group, uint32_t first_face);
    // Forgets the faces from this slot on.
    void truncate(uint32_t slot);

    uint32_t* states() { return states_.data(); }
    const SlotBlock* blocks() const { return blocks_.data(); }
    // The face in a slot. For a slot that is not in use, a face whose state is 0.
    uint32_t face_in(uint32_t slot) const { return faces_[slot]; }
    const Clipped& clipped(uint32_t slot) const { return clipped_[clip_numbers_[slot]]; }

private:
    uint32_t add_awkward(const Grid& grid, const MeshLens& lens, const FaceGroup& group, uint32_t first_slot);
    bool shows(const Grid& grid, const ClippedFace& face) const;
    void add_pieces(const Grid& grid, const Polygon& polygon, Clipped& clipped);
    void finish_block(const Grid& grid);

    const RasterKernel& kernel_;
    Vector<uint32_t> states_;
    Vector<SlotBlock> blocks_;
    Vector<uint32_t> faces_;
    Vector<uint32_t> clip_numbers_;
    Vector<Clipped> clipped_;
    uint32_t slot_count_ = 0, slot_limit_ = 0;
    uint32_t clipped_count_ = 0, clipped_limit_ = 0;
    uint32_t nobody_ = 0;
    ProjectedGroup projected_{};
    PieceBlock pieces_{};
};

} // namespace visc::raster
