#include "scene/draw_list.hpp"

namespace visc {
namespace {

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

void drop_repeats(Vector<visc_mesh_level>& levels) {
    const auto key = [](const visc_mesh_level& level) { return std::make_pair(level.mesh, level.level); };
    std::sort(levels.begin(), levels.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
    const auto same = [&](const auto& a, const auto& b) { return key(a) == key(b); };
    levels.erase(std::unique(levels.begin(), levels.end(), same), levels.end());
}

// Many objects may want one level, so repeats are dropped before the list is allowed to grow.
void note(Vector<visc_mesh_level>& levels, const visc_mesh_level& level) {
    if (levels.size() == levels.capacity()) {
        drop_repeats(levels);
        reserve_more(levels, levels.size() + 16);
    }
    levels.push_back(level);
}

} // namespace

visc_frame empty_frame() {
    return {sizeof(visc_frame), 0, 0, 0, sizeof(visc_draw), sizeof(visc_mesh_level), nullptr, nullptr, nullptr};
}

void DrawList::clear() {
    count_ = 0;
    uploads_.clear();
    requests_.clear();
}

void DrawList::fill(const Outlook& outlook, const Vector<Sighting>& sightings, const Jobs& jobs) {
    clear();
    const uint32_t job_total = job_count(sightings.size(), jobs);
    const auto first_of = [&](uint32_t job) { return sightings.data() + job_start(sightings.size(), job, job_total); };
    const size_t draws_each = outlook.scene.any_object_draws_twice() ? 2 : 1;
    parts_.assign(job_total, Part{});
    size_t room = 0;
    for (uint32_t job = 0; job < job_total; ++job) {
        parts_[job].start = room;
        const Sighting* end = first_of(job + 1);
        for (const Sighting* sighting = first_of(job); sighting != end; ++sighting)
            room += sighting->count * draws_each;
    }
    grow_buffer(draws_, room);
    jobs.run(job_total, [&](uint32_t job) { fill_part(outlook, first_of(job), first_of(job + 1), parts_[job]); });
    for (const Part& part : parts_)
        if (part.has_news) collect_news(outlook, part);
    for (const Part& part : parts_) {
        if (part.start != count_) std::copy_n(draws_.data() + part.start, part.count, draws_.data() + count_);
        count_ += part.count;
    }
    drop_repeats(requests_);
    announce(outlook.scene);
}

void DrawList::fill_part(const Outlook& outlook, const Sighting* first, const Sighting* end, Part& part) {
    constexpr ptrdiff_t kLeavesAhead = 2;
    const Objects& objects = outlook.scene.objects();
    const MeshTable& meshes = outlook.scene.meshes();
    visc_draw* const start = draws_.data() + part.start;
    visc_draw* out = start;
    bool has_news = false;
    for (const Sighting* sighting = first; sighting != end; ++sighting) {
        if (end - sighting > 2 * kLeavesAhead) {
            prefetch(sighting[2 * kLeavesAhead].leaf->children);
            const Sighting& soon = sighting[kLeavesAhead];
            for (uint32_t i = 0; soon.slots >> i; ++i) prefetch(&objects[soon.leaf->children[i]]);
        }
        for (uint32_t i = 0; sighting->slots >> i; ++i) {
            if (!(sighting->slots >> i & 1)) continue;
            const Object& object = objects[sighting->leaf->children[i]];
            if (!outlook.audience.admits(object)) continue;
            const visc_id mesh = meshes.id_or_none(object.mesh);
            if (object.group == kNone) {
                *out++ = {object.id, object.user, mesh, 1, 0, 0, 0};
                continue;
            }
            const Pick pick = outlook.levels.pick(object, Making::kAsNeeded);
            has_news = has_news || pick.missing_levels != 0;
            for (uint32_t s = 0; s < pick.count; ++s) {
                const Pick::Side& side = pick.sides[s];
                *out++ = {object.id, object.user, mesh, side.weight, side.level, side.mesh_level, side.flags};
                has_news = has_news || (side.mesh_level > 0 && !meshes[object.mesh].announced(side.mesh_level));
            }
        }
    }
    part.count = size_t(out - start);
    part.has_news = has_news;
}

void DrawList::collect_news(const Outlook& outlook, const Part& part) {
    for (size_t i = part.start; i < part.start + part.count; ++i) {
        const visc_draw& draw = draws_[i];
        if (!draw.mesh) continue;
        const Mesh& mesh = outlook.scene.meshes()[slot_in(draw.mesh)];
        if (draw.mesh_level > 0 && !mesh.announced(draw.mesh_level)) note(uploads_, mesh.describe(draw.mesh_level));
        if (!outlook.scene.defers_levels()) continue;
        const Object& object = outlook.scene.objects()[slot_in(draw.object)];
        const uint32_t missing = outlook.levels.pick(object, Making::kNothing).missing_levels;
        for (uint32_t level = 1; missing >> level; ++level)
            if (missing >> level & 1) note(requests_, {nullptr, mesh.id, mesh.user, level, 0, 0, VISC_MISS_NONE});
    }
}

// Keeps the uploads that no other camera has reported meanwhile.
void DrawList::announce(const Scene& scene) {
    drop_repeats(uploads_);
    size_t kept = 0;
    for (const visc_mesh_level level : uploads_)
        if (scene.meshes()[slot_in(level.mesh)].announce(level.level)) uploads_[kept++] = level;
    uploads_.resize(kept);
}

visc_frame DrawList::frame() const {
    visc_frame frame = empty_frame();
    frame.draw_count = uint32_t(count_);
    frame.upload_count = uint32_t(uploads_.size());
    frame.request_count = uint32_t(requests_.size());
    frame.draws = draws_.data();
    frame.uploads = uploads_.data();
    frame.requests = requests_.data();
    return frame;
}

} // namespace visc
