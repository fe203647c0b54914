#include "raster/sheets.hpp"

namespace visc::raster {
namespace {

constexpr float kLeastSheetArea = 20.0F * kCellsAcross * kCellsUp; // cells; a smaller sheet hides next to nothing
constexpr int kMostFanFaces = 12;
constexpr uint32_t kFlushSlots = 256;
constexpr uint32_t kEdgesInSlot = 5; // a clipped face has up to 10, and at least two slots

// The facing that a neighbour needs for the edge between them to be closed.
uint32_t wanted(uint32_t state, Link link) { return (state ^ uint32_t(link.bits)) & kFacing; }

Segment side_of(const SlotBlock* blocks, uint32_t slot, uint32_t side) {
    const SlotBlock& block = blocks[slot / kBlockSlots];
    const uint32_t lane = slot % kBlockSlots, next = (side + 1) & 3;
    return {block.x[side][lane], block.y[side][lane], block.x[next][lane], block.y[next][lane]};
}

} // namespace

Sheets::Sheets(const RasterKernel& kernel, Stage& stage, const Allocator& allocator)
    : kernel_(kernel),
      stage_(stage),
      faces_(allocator),
      sides_(allocator),
      slots_(allocator),
      edges_(allocator),
      ends_(allocator) {}

void Sheets::reserve() {
    const size_t slots = stage_.slot_limit();
    grow(faces_, slots + 1);
    grow(sides_, 4 * slots + 1);
    grow(slots_, slots + kFlushSlots);
    grow(edges_, kEdgesInSlot * (slots + 2 * kFlushSlots) + kMostLanes);
    grow(ends_, kFlushSlots);
}

void Sheets::draw(const Grid& grid, uint32_t first_slot, Neighbourhood neighbourhood, bool kept) {
    uint32_t* const states = stage_.states();
    const float least_area = kLeastSheetArea * grid.size_share * grid.size_share;
    for (uint32_t slot = first_slot, end = stage_.slot_count(); slot < end; ++slot) {
        const uint32_t seed = stage_.face_in(slot);
        if (!(states[seed] & kWaiting)) continue;
        Sheet sheet = spread(seed, neighbourhood);
        if (sheet.seen & kDrawn && sheet.area >= least_area / 2) overlap(sheet, neighbourhood);
        if (sheet.area >= least_area) {
            if (sheet.seen & kClipped)
                add_clipped(sheet);
            else
                add(sheet);
            ends_[count_++] = end_;
            if (end_.slot >= kFlushSlots) flush(grid);
        }
        if (kept)
            for (uint32_t i = 0; i < sheet.face_count; ++i) states[faces_[i]] |= kDrawn;
    }
    flush(grid);
}

// Follows closed edges: those whose faces are both on screen, and lie on either side of them.
Sheets::Sheet Sheets::spread(uint32_t seed, Neighbourhood neighbourhood) {
    uint32_t* const states = stage_.states();
    const SlotBlock* const blocks = stage_.blocks();
    uint32_t* const faces = faces_.data();
    uint32_t *last_face = faces, *last_side = sides_.data();
    uint32_t seen = states[seed];
    float area = 0;
    *last_face++ = seed;
    states[seed] ^= kWaiting;
    for (const uint32_t* next = faces; next != last_face; ++next) {
        const uint32_t face = *next, own = states[face], slot = own >> kSlotShift;
        const Links links = neighbourhood.of(face);
        area += blocks[slot / kBlockSlots].area[slot % kBlockSlots];
        for (uint32_t side = 0; side < 4; ++side) {
            const uint32_t neighbour = links.across[side].from(face), state = states[neighbour];
            const bool closed = (state & (kFacing | kDrawn)) == wanted(own, links.across[side]);
            const uint32_t waiting = state & (closed * kWaiting);
            states[neighbour] = state ^ waiting;
            *last_face = neighbour;
            last_face += waiting / kWaiting;
            *last_side = 4 * face + side;
            last_side += !closed;
            seen |= state;
        }
    }
    return {uint32_t(last_face - faces), uint32_t(last_face - faces), uint32_t(last_side - sides_.data()), seen, area};
}

// Takes in the faces of earlier sheets that lie across a side, and around the corner at its end.
void Sheets::borrow_fan(Sheet& sheet, uint32_t face, uint32_t side, Neighbourhood neighbourhood) {
    uint32_t* const states = stage_.states();
    uint32_t turn = 3; // from one side at the corner to the other, modulo 4
    for (int step = 0; step < kMostFanFaces; ++step) {
        const Link link = neighbourhood.of(face).across[side];
        const uint32_t neighbour = link.from(face), state = states[neighbour];
        if ((state & (kFacing | kDrawn)) != (wanted(states[face], link) | kDrawn)) return;
        if (!(state & kWaiting)) {
            const uint32_t slot = state >> kSlotShift;
            states[neighbour] = state | kWaiting;
            faces_[sheet.face_count++] = neighbour;
            sheet.seen |= state;
            sheet.area += stage_.blocks()[slot / kBlockSlots].area[slot % kBlockSlots];
        }
        const Link* around = neighbourhood.of(neighbour).across;
        const int32_t back = link.back().bits;
        const auto entry =
            uint32_t((around[1].bits == back) | (around[2].bits == back) * 2 | (around[3].bits == back) * 3);
        if (link.opposed()) turn ^= 2;
        face = neighbour;
        side = (entry + turn) % 4;
    }
}

// Closes the seams to earlier sheets, by drawing again the faces that lie along them.
void Sheets::overlap(Sheet& sheet, Neighbourhood neighbourhood) {
    uint32_t* const states = stage_.states();
    uint32_t* const sides = sides_.data();
    for (uint32_t i = 0; i < sheet.side_count; ++i) borrow_fan(sheet, sides[i] / 4, sides[i] % 4, neighbourhood);
    for (uint32_t i = sheet.own_faces; i < sheet.face_count; ++i) {
        states[faces_[i]] &= ~(kWaiting | kDrawn);
        for (uint32_t side = 0; side < 4; ++side) sides[sheet.side_count++] = 4 * faces_[i] + side;
    }
    uint32_t open = 0;
    for (uint32_t i = 0; i < sheet.side_count; ++i) {
        const uint32_t side = sides[i];
        const Link link = neighbourhood.of(side / 4).across[side % 4];
        sides[open] = side;
        open += (states[link.from(side / 4)] & (kFacing | kWaiting | kDrawn)) != wanted(states[side / 4], link);
    }
    sheet.side_count = open;
}

void Sheets::add(const Sheet& sheet) {
    const uint32_t* const states = stage_.states();
    const SlotBlock* const blocks = stage_.blocks();
    const uint32_t *const faces = faces_.data(), *const sides = sides_.data();
    uint32_t* const slots = &slots_[end_.slot];
    Segment* const edges = &edges_[end_.edge];
    const uint32_t face_count = sheet.face_count, side_count = sheet.side_count;
    for (uint32_t i = 0; i < face_count; ++i) slots[i] = states[faces[i]] >> kSlotShift;
    for (uint32_t i = 0; i < side_count; ++i)
        edges[i] = side_of(blocks, states[sides[i] / 4] >> kSlotShift, sides[i] % 4);
    end_ = {end_.slot + sheet.own_faces, end_.slot + face_count, end_.edge + side_count};
}

void Sheets::add_clipped(const Sheet& sheet) {
    const uint32_t* const states = stage_.states();
    for (uint32_t i = 0; i < sheet.face_count; ++i) {
        const uint32_t state = states[faces_[i]], slot = state >> kSlotShift;
        if (state & kClipped) {
            const Clipped& clipped = stage_.clipped(slot);
            for (uint32_t piece = 0; piece < clipped.slot_count; ++piece)
                slots_[end_.slot++] = clipped.first_slot + piece;
            for (uint32_t cut = 0; cut < clipped.cut_count; ++cut) edges_[end_.edge++] = clipped.cuts[cut];
        } else {
            slots_[end_.slot++] = slot;
        }
        if (i < sheet.own_faces) end_.own_slot = end_.slot;
    }
    for (uint32_t i = 0; i < sheet.side_count; ++i) {
        const uint32_t state = states[sides_[i] / 4], slot = state >> kSlotShift, side = sides_[i] % 4;
        edges_[end_.edge++] =
            state & kClipped ? stage_.clipped(slot).sides[side] : side_of(stage_.blocks(), slot, side);
    }
}

void Sheets::flush(const Grid& grid) {
    if (count_ > 0) kernel_.draw_sheets(grid, {stage_.blocks(), slots_.data(), edges_.data(), ends_.data(), count_});
    end_ = {};
    count_ = 0;
}

} // namespace visc::raster
