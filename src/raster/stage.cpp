#include "raster/stage.hpp"

#include <algorithm>

namespace visc::raster {
namespace {

constexpr uint64_t kMostSlots = 32768; // about 4 MB
constexpr uint32_t kMostPieces = 2 * (Polygon::kMostCorners - 2);
constexpr Segment kOffScreen = {-8, -8, -8, -8};

uint32_t whole_blocks(uint32_t slots) { return (slots + kBlockSlots - 1) / kBlockSlots * kBlockSlots; }

bool turns_left(const Polygon& polygon, int a, int b, int c) {
    const double x = polygon.x[a], y = polygon.y[a];
    return (polygon.x[b] - x) * (polygon.y[c] - y) - (polygon.y[b] - y) * (polygon.x[c] - x) > 1e-3;
}

void add_edges(const Polygon& polygon, Clipped& clipped) {
    for (int from = polygon.count - 1, to = 0; to < polygon.count; from = to++) {
        const Segment edge{polygon.x[from], polygon.y[from], polygon.x[to], polygon.y[to]};
        const uint8_t side = polygon.side[from];
        if (side == Polygon::kNearPlane)
            clipped.cuts[clipped.cut_count++] = edge;
        else if (side != Polygon::kInside)
            clipped.sides[side] = edge;
    }
}

} // namespace

Stage::Stage(const RasterKernel& kernel, const Allocator& allocator)
    : kernel_(kernel),
      states_(allocator),
      blocks_(allocator),
      faces_(allocator),
      clip_numbers_(allocator),
      clipped_(allocator) {}

void Stage::reserve(uint32_t faces, uint64_t at_once) {
    // The limits follow from the arguments alone, so that no answer depends on earlier frames.
    const uint32_t slots = whole_blocks(uint32_t(std::min(at_once + at_once / 2, kMostSlots))) + 2 * kGroupSlots;
    grow(states_, faces + 1);
    grow(blocks_, slots / kBlockSlots);
    grow(faces_, slots);
    grow(clip_numbers_, slots);
    grow(clipped_, slots / 4);
    slot_limit_ = slots;
    clipped_limit_ = slots / 4;
    nobody_ = faces;
}

uint32_t Stage::add(const Grid& grid, const MeshLens& lens, const FaceGroup& group, uint32_t first_face) {
    const uint32_t first = slot_count_;
    kernel_.project_group(grid, lens.projection, group, &blocks_[first / kBlockSlots], projected_);
    const uint32_t count = projected_.count;
    uint32_t* const states = states_.data();
    uint32_t* const faces = faces_.data() + first;
    uint32_t showing = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t face = first_face + uint32_t(projected_.faces[i]);
        const uint32_t facing = uint32_t(projected_.verdicts[i]) & kFacing;
        faces[i] = face;
        states[face] = ((first + i) << kSlotShift | kWaiting | facing) * (facing != 0);
        showing += facing != 0;
    }
    std::fill_n(faces + count, kBlockSlots, nobody_);
    slot_count_ = first + whole_blocks(count);
    if (projected_.any_awkward) showing += add_awkward(grid, lens, group, first);
    if (showing == 0) slot_count_ = first;
    return showing;
}

uint32_t Stage::add_awkward(const Grid& grid, const MeshLens& lens, const FaceGroup& group, uint32_t first_slot) {
    const ExactLens exact = lens.lens->place_exactly(*lens.shape, *lens.transform);
    uint32_t showing = 0;
    for (uint32_t i = 0; i < projected_.count; ++i) {
        if (projected_.verdicts[i] != kAwkward) continue;
        if (slot_count_ + kMostPieces > first_slot + kGroupSlots) break;
        ClippedFace face;
        if (!clip_face(exact, group.quads[projected_.faces[i]], grid.window, face) || !shows(grid, face)) continue;
        const uint32_t slot = first_slot + i;
        clip_numbers_[slot] = clipped_count_;
        Clipped& clipped = clipped_[clipped_count_++];
        clipped = {{kOffScreen, kOffScreen, kOffScreen, kOffScreen}, {}, slot_count_, 0, 0};
        for (int lost = 0; lost < face.lost_count; ++lost) clipped.cuts[clipped.cut_count++] = face.lost[lost];
        for (int part = 0; part < face.part_count; ++part) {
            add_pieces(grid, face.parts[part], clipped);
            add_edges(face.parts[part], clipped);
        }
        blocks_[slot / kBlockSlots].area[slot % kBlockSlots] = face.area;
        states_[faces_[slot]] = slot << kSlotShift | kClipped | kWaiting | (face.reversed ? kReversed : kForward);
        ++showing;
    }
    if (slot_count_ % kBlockSlots) finish_block(grid);
    return showing;
}

bool Stage::shows(const Grid& grid, const ClippedFace& face) const {
    Vec3f low{FLT_MAX, FLT_MAX, FLT_MAX}, high{-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (int part = 0; part < face.part_count; ++part) {
        const Polygon& polygon = face.parts[part];
        for (int i = 0; i < polygon.count; ++i) {
            const Vec3f corner{polygon.x[i], polygon.y[i], polygon.nearness[i]};
            low = min(low, corner);
            high = max(high, corner);
        }
    }
    const auto column = [&](float x) { return std::clamp(int(x), grid.window.left, grid.window.right); };
    const auto row = [&](float y) { return std::clamp(int(y), grid.window.bottom, grid.window.top); };
    CellRect rect{column(low.x), row(low.y), column(high.x), row(high.y)};
    return kernel_.trim_hidden(grid, rect, high.z);
}

void Stage::add_pieces(const Grid& grid, const Polygon& polygon, Clipped& clipped) {
    for (int first = 1; first + 1 < polygon.count;) {
        const int second = first + 1, third = first + 2;
        // Rounding may have dented the polygon, and a triangle is convex whatever happens.
        const bool quad = third < polygon.count && turns_left(polygon, 0, first, second) &&
                          turns_left(polygon, first, second, third) && turns_left(polygon, second, third, 0) &&
                          turns_left(polygon, third, 0, first);
        const int corners[4] = {0, first, second, quad ? third : second};
        first = corners[3];
        const uint32_t lane = slot_count_++ % kBlockSlots;
        for (int i = 0; i < 4; ++i) {
            pieces_.x[i][lane] = polygon.x[corners[i]];
            pieces_.y[i][lane] = polygon.y[corners[i]];
            pieces_.nearness[i][lane] = polygon.nearness[corners[i]];
        }
        ++clipped.slot_count;
        if (lane == kBlockSlots - 1) finish_block(grid);
    }
}

void Stage::finish_block(const Grid& grid) {
    const uint32_t block = (slot_count_ - 1) / kBlockSlots, first = block * kBlockSlots;
    kernel_.set_up_pieces(grid, pieces_, slot_count_ - first, blocks_[block]);
    std::fill_n(&faces_[first], kBlockSlots, nobody_);
    slot_count_ = first + kBlockSlots;
}

void Stage::truncate(uint32_t slot) {
    for (uint32_t i = slot; i < slot_count_; ++i) states_[faces_[i]] = 0;
    while (clipped_count_ > 0 && clipped_[clipped_count_ - 1].first_slot >= slot) --clipped_count_;
    slot_count_ = slot;
}

} // namespace visc::raster
