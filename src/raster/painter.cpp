#include "raster/painter.hpp"

#include <cstdlib>

#include "core/bits.hpp"

namespace visc {
namespace {

// A face's state.
constexpr uint8_t kForward = 1, kReversed = 2, kFacing = kForward | kReversed;
constexpr uint8_t kWaiting = 4; // in no sheet yet
constexpr uint8_t kClipped = 8;

float knob(const char* name, float value) {
    const char* text = getenv(name);
    return text ? float(atof(text)) : value;
}
const float kLeastSheetArea = knob("SHEET", 12);
const float kLeastSolidArea = knob("SOLID", 1e9);
const uint32_t kFlush = uint32_t(knob("FLUSH", 0));

template <class T>
void grow(Vector<T>& vector, size_t size) {
    if (vector.size() < size) vector.resize(size);
}

} // namespace

Painter::Painter(const RasterKernel& kernel, const Allocator& allocator)
    : kernel_(kernel),
      screen_(allocator),
      verdicts_(allocator),
      found_(allocator),
      states_(allocator),
      awake_(allocator),
      sheet_(allocator) {
    queue_.dirty = kNoCells;
}

void Painter::reserve(uint32_t face_count) {
    const size_t packets = face_count / kPacketFaces + 1;
    grow(screen_, packets);
    grow(verdicts_, packets);
    grow(found_, packets);
    grow(states_, packets * kPacketFaces);
    grow(awake_, packets * kPacketFaces);
    grow(sheet_, packets * kPacketFaces);
}

void Painter::start(const Grid& grid, const Lens& lens) {
    grid_ = grid;
    lens_ = &lens;
}

void Painter::finish() {
    if (queue_.stretch_count) kernel_.draw_sheets(grid_, queue_);
}

void Painter::draw(const Placement& placement) {
    occluder_ = placement.occluder;
    if (!lens_->place(placement, mesh_)) return;
    const uint32_t packets =
        kernel_.project_mesh(grid_, mesh_.projection, occluder_->packets.data(), occluder_->packet_boxes.data(),
                             uint32_t(occluder_->packets.size()), screen_.data(), verdicts_.data(), found_.data());
    const uint32_t count = wake_faces(packets);
    for (uint32_t i = 0; i < count; ++i) {
        if (!(states_[awake_[i]] & kWaiting)) continue;
        float area = 0;
        const uint32_t size = find_sheet(awake_[i], area);
        if (area >= kLeastSheetArea) queue_sheet(size);
    }
    for (uint32_t i = 0; i < count; ++i) states_[awake_[i]] = 0;
    if (queue_.face_count > kFlush) finish();
}

uint32_t Painter::wake_faces(uint32_t packet_count) {
    uint8_t* const states = states_.data();
    uint32_t* const awake = awake_.data();
    uint32_t count = 0;
    for (uint32_t i = 0; i < packet_count; ++i) {
        const PacketVerdict verdict = verdicts_[i];
        const uint32_t first = found_[i] * kPacketFaces;
        for (uint32_t left = verdict.drawn; left; left &= left - 1) {
            const uint32_t lane = lowest_bit(left);
            states[first + lane] = uint8_t(kWaiting + kForward + (verdict.reversed >> lane & 1));
            awake[count++] = first + lane;
        }
        for (uint32_t left = verdict.awkward; left; left &= left - 1) {
            const uint32_t face = first + lowest_bit(left);
            clip_slots_[face % kClipSlots].face = kNoFace;
            const ClippedFace* clipped = clip(face);
            if (!clipped || !shows(*clipped)) continue;
            screen_[found_[i]].area[face % kPacketFaces] = clipped->area;
            states[face] = kWaiting | kClipped | (clipped->reversed ? kReversed : kForward);
            awake[count++] = face;
        }
    }
    return count;
}

const ClippedFace* Painter::clip(uint32_t face) {
    ClipSlot& slot = clip_slots_[face % kClipSlots];
    if (slot.face == face) return &slot.clipped;
    slot.face = face;
    const Packet& packet = occluder_->packets[face / kPacketFaces];
    return clip_face(mesh_, packet, face % kPacketFaces, grid_.window, slot.clipped) ? &slot.clipped : nullptr;
}

bool Painter::shows(const ClippedFace& face) const {
    Vec3f low{FLT_MAX, FLT_MAX, FLT_MAX}, high{-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (int part = 0; part < face.part_count; ++part) {
        const Polygon& polygon = face.parts[part];
        for (int i = 0; i < polygon.count; ++i) {
            const Vec3f corner{polygon.x[i], polygon.y[i], polygon.nearness[i]};
            low = min(low, corner);
            high = max(high, corner);
        }
    }
    const CellRect& window = grid_.window;
    const auto column = [&](float x) { return std::clamp(int(x), window.left, window.right); };
    const auto row = [&](float y) { return std::clamp(int(y), window.bottom, window.top); };
    return kernel_.rect_visible(grid_, {column(low.x), row(low.y), column(high.x), row(high.y)}, high.z);
}

// Spreads from the seed across closed edges: those whose faces are both drawn, and lie on either side.
uint32_t Painter::find_sheet(uint32_t seed, float& area) {
    uint8_t* const states = states_.data();
    uint32_t* const sheet = sheet_.data();
    const Links* const links = occluder_->links.data();
    const ScreenPacket* const screen = screen_.data();
    const uint32_t nobody = occluder_->face_count();
    uint32_t count = 0;
    float sum = 0;
    sheet[count++] = seed;
    states[seed] ^= kWaiting;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t face = sheet[i];
        const uint32_t facing = states[face] & kFacing;
        uint32_t open_sides = 0;
        for (uint32_t side = 0; side < 4; ++side) {
            const uint32_t link = links[face].across[side];
            const uint32_t neighbour = std::min(link & ~kOpposed, nobody);
            const uint32_t state = states[neighbour];
            const uint32_t closed = (state & (link & kOpposed ? facing ^ kFacing : facing)) != 0;
            const uint32_t joins = closed & (state / kWaiting);
            sheet[count] = neighbour;
            count += joins;
            states[neighbour] = uint8_t(state ^ (joins * kWaiting));
            open_sides |= (closed ^ 1) << side;
        }
        sheet[i] = face << 4 | open_sides;
        sum += screen[face / kPacketFaces].area[face % kPacketFaces];
    }
    area = sum;
    return count;
}

void Painter::queue_sheet(uint32_t count) {
    if (count == 1 && !(states_[sheet_[0] >> 4] & kClipped)) return queue_face(sheet_[0] >> 4, 0, true);
    for (uint32_t i = 0; i < count; ++i) queue_face(sheet_[i] >> 4, sheet_[i] & 15, false);
    end_stretch(Step::kMerge);
    if (count == 1 || kLeastSolidArea > 1e8) return;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t face = sheet_[i] >> 4;
        if (screen_[face / kPacketFaces].area[face % kPacketFaces] >= kLeastSolidArea) queue_face(face, 0, true);
    }
}

void Painter::make_room(uint32_t faces, uint32_t edges) {
    if (queue_.face_count + faces <= kQueueFaces && queue_.edge_count + edges <= kQueueEdges) return;
    end_stretch(Step::kAdd);
    finish();
}

void Painter::end_stretch(Step step) {
    queue_.stretches[queue_.stretch_count++] = {queue_.face_count, queue_.edge_count, step};
}

void Painter::queue_face(uint32_t face, uint32_t open_sides, bool solid) {
    const uint8_t state = states_[face];
    if (state & kClipped) {
        const ClippedFace& clipped = *clip(face);
        for (int part = 0; part < clipped.part_count; ++part) queue_polygon(clipped.parts[part], open_sides, solid);
        return;
    }
    make_room(1, 4);
    const ScreenPacket& screen = screen_[face / kPacketFaces];
    const uint32_t lane = face % kPacketFaces, slot = queue_.face_count++;
    const uint32_t swap = state & kReversed; // corners 1 and 3
    uint32_t edge = queue_.edge_count;
    float x[4], y[4];
    for (uint32_t i = 0; i < 4; ++i) {
        const uint32_t to = i & 1 ? i ^ swap : i;
        queue_.x[to][slot] = x[i] = screen.x[i][lane];
        queue_.y[to][slot] = y[i] = screen.y[i][lane];
        queue_.nearness[to][slot] = screen.nearness[i][lane];
    }
    for (uint32_t i = 0; i < 4; ++i) {
        queue_.edge_x[0][edge] = x[i];
        queue_.edge_y[0][edge] = y[i];
        queue_.edge_x[1][edge] = x[(i + 1) & 3];
        queue_.edge_y[1][edge] = y[(i + 1) & 3];
        edge += open_sides >> i & 1;
    }
    queue_.edge_count = edge;
    queue_.solid[slot] = solid ? 1 : 0;
    if (solid) end_stretch(Step::kSolid);
}

void Painter::queue_polygon(const Polygon& polygon, uint32_t open_sides, bool solid) {
    make_room(Polygon::kMostCorners, Polygon::kMostCorners);
    const auto turns_left = [&](int a, int b, int c) {
        return (double(polygon.x[b]) - polygon.x[a]) * (double(polygon.y[c]) - polygon.y[a]) -
                   (double(polygon.y[b]) - polygon.y[a]) * (double(polygon.x[c]) - polygon.x[a]) >
               1e-3;
    };
    for (int first = 1; first + 1 < polygon.count;) {
        const int second = first + 1, third = first + 2;
        const bool sound = turns_left(0, first, second);
        // Rounding may have dented the polygon, and a triangle is convex whatever happens.
        const bool quad = third < polygon.count && sound && turns_left(first, second, third) &&
                          turns_left(second, third, 0) && turns_left(third, 0, first);
        const int corners[4] = {0, first, second, quad ? third : second};
        first = corners[3];
        if (solid && !sound) continue;
        const uint32_t slot = queue_.face_count++;
        for (int i = 0; i < 4; ++i) {
            queue_.x[i][slot] = polygon.x[corners[i]];
            queue_.y[i][slot] = polygon.y[corners[i]];
            queue_.nearness[i][slot] = polygon.nearness[corners[i]];
        }
        queue_.solid[slot] = solid ? 1 : 0;
        if (solid) end_stretch(Step::kSolid);
    }
    if (solid) return;
    for (int from = polygon.count - 1, to = 0; to < polygon.count; from = to++) {
        if (!((open_sides | 1U << Polygon::kNearPlane) >> polygon.side[from] & 1)) continue;
        const uint32_t edge = queue_.edge_count++;
        queue_.edge_x[0][edge] = polygon.x[from];
        queue_.edge_y[0][edge] = polygon.y[from];
        queue_.edge_x[1][edge] = polygon.x[to];
        queue_.edge_y[1][edge] = polygon.y[to];
    }
}

} // namespace visc
