#include "raster/painter.hpp"

namespace visc::raster {
namespace {

constexpr uint64_t kMostKeptFaces = 1 << 18;
// Members wait until they have this many faces. Together they have fewer seams to overlap,
// but a larger sheet more often lies behind itself, which pushes it back.
constexpr uint32_t kBatchFaces = 64;

} // namespace

Painter::Painter(const RasterKernel& kernel, const Allocator& allocator)
    : stage_(kernel, allocator),
      sheets_(kernel, stage_, allocator),
      candidates_(allocator),
      links_(allocator),
      first_faces_(allocator),
      members_(allocator) {}

void Painter::reserve(const Workload& workload) {
    face_limit_ = uint32_t(std::min(workload.seamed_faces, kMostKeptFaces + workload.most_faces));
    stage_.reserve(face_limit_ + workload.most_faces, workload.seamed_faces + workload.most_faces);
    sheets_.reserve();
    grow(candidates_, size_t(2) * workload.occluders);
    grow(links_, face_limit_);
    if (face_limit_ == 0) return;
    members_.reserve(workload.set_members);
    if (first_faces_.size() < workload.set_members) first_faces_.resize(workload.set_members, kAbsent);
}

void Painter::start(const Grid& grid, const Lens& lens) {
    grid_ = grid;
    lens_ = &lens;
}

void Painter::finish() { forget_members(); }

void Painter::draw(const Shape& shape, const Affine& transform) {
    MeshLens mesh;
    if (!lens_->place(shape, transform, mesh)) return;
    const Neighbourhood neighbourhood{shape.links(), face_limit_};
    uint32_t first_slot = stage_.slot_count();
    for (const Group& group : shape) {
        if (stage_.full()) {
            sheets_.draw(grid_, first_slot, neighbourhood, false);
            stage_.truncate(first_slot);
            forget_members();
            first_slot = 0;
        }
        stage_.add(grid_, mesh, shape.faces_of(group), face_limit_ + group.first);
        if (!group.ends_tier) continue;
        sheets_.draw(grid_, first_slot, neighbourhood, false);
        stage_.truncate(first_slot);
    }
}

void Painter::draw(const OccluderSet& set, uint32_t member) {
    const OccluderSet::Member& own = set.members[member];
    const Shape& shape = own.shape;
    if (own.contact_count == 0) return draw(shape, own.transform);
    if (first_faces_[member] != kAbsent) return;
    MeshLens mesh;
    if (!lens_->place(shape, own.transform, mesh)) return;
    if (face_count_ + shape.face_count() > face_limit_) forget_members();
    mesh.projection.closes_gaps = own.has_border_seam;
    bool joined = false;
    const uint32_t first_face = face_count_;
    for (const Group& group : shape) {
        if (stage_.full()) {
            draw_waiting();
            stage_.truncate(first_waiting_ = 0);
        }
        const uint32_t showing = stage_.add(grid_, mesh, shape.faces_of(group), first_face + group.first);
        if (showing > 0 && !joined) join_seams(set, member, first_face);
        joined |= showing > 0;
        waiting_ += showing;
        if (group.ends_tier && waiting_ >= kBatchFaces) draw_waiting();
    }
}

void Painter::join_seams(const OccluderSet& set, uint32_t member, uint32_t first_face) {
    const OccluderSet::Member& own = set.members[member];
    Links* const links = links_.data();
    std::copy_n(own.shape.links(), own.shape.face_count(), links + first_face);
    const auto link = [&](uint32_t side) -> Link& { return links[side / 4].across[side % 4]; };
    const Seam* next = &set.seams[own.first_seam];
    for (uint32_t i = 0; i < own.contact_count; ++i) {
        const OccluderSet::Contact contact = set.contacts[own.first_contact + i];
        const Seam* seam = next;
        next += contact.seam_count;
        if (first_faces_[contact.member] == kAbsent) continue;
        const uint32_t here = 4 * first_face, there = 4 * first_faces_[contact.member];
        for (; seam != next; ++seam) {
            const uint32_t side = here + seam->side, other = there + seam->other_side;
            link(here + seam->twin) = link(there + seam->other_twin) = Link::none();
            const Link across = Link::between(side / 4, other / 4, seam->opposed);
            link(side) = across;
            link(other) = across.back();
        }
    }
    first_faces_[member] = first_face;
    members_.push_back(member);
    face_count_ += own.shape.face_count();
}

void Painter::draw_waiting() {
    sheets_.draw(grid_, first_waiting_, {links_.data(), 0}, true);
    first_waiting_ = stage_.slot_count();
    waiting_ = 0;
}

void Painter::forget_members() {
    draw_waiting();
    stage_.truncate(first_waiting_ = 0);
    for (const uint32_t member : members_) first_faces_[member] = kAbsent;
    members_.clear();
    face_count_ = 0;
}

} // namespace visc::raster
