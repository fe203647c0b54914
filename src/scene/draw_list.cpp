#include "scene/draw_list.hpp"

#include "core/bits.hpp"

namespace visc {
namespace {

template <class Visit>
void for_each_slot(const Sighting& sighting, const Visit& visit) {
    for (uint32_t rest = sighting.slots; rest != 0; rest &= rest - 1) visit(sighting.leaf->children[lowest_bit(rest)]);
}

// A leaf leads to objects, and they to groups. Each is fetched a little before the next is known.
void look_ahead(const Scene& scene, const Sighting* next, const Sighting* end) {
    if (end - next <= 6) return;
    if (next[6].slots) prefetch(next[6].leaf->children);
    for_each_slot(next[3], [&](uint32_t slot) { prefetch(scene.objects()[slot]); });
    if (scene.group_end() == 0) return;
    for_each_slot(next[1], [&](uint32_t slot) {
        const uint32_t group = scene.objects()[slot].group;
        const Group& ahead = scene.group(group == kNone ? 0 : group);
        prefetch(ahead.sphere);
        prefetch(ahead.remembers);
    });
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
    const Objects& objects = outlook.scene.objects();
    const MeshTable& meshes = outlook.scene.meshes();
    visc_draw* const start = draws_.data() + part.start;
    visc_draw* out = start;
    bool has_news = false;
    uint32_t chosen_group = kNone; // a group's objects often come together
    visc_lod_choice choice{};
    const auto list = [&](uint32_t slot) {
        const Object& object = objects[slot];
        if (!outlook.audience.admits(object)) return;
        const visc_id mesh = meshes.id_or_none(object.mesh);
        if (object.group == kNone) {
            *out++ = {object.id, object.user, mesh, 1, 0, 0, 0};
            return;
        }
        if (object.group != chosen_group || object.has(kKept))
            choice = outlook.levels.choose(object.group, object.has(kKept));
        chosen_group = object.has(kKept) ? kNone : object.group;
        if (object.level >= 0 && object.level != choice.level && object.level != choice.next_level) return;
        const Pick pick = outlook.levels.pick(object, choice, Making::kAsNeeded);
        has_news = has_news || pick.missing_levels != 0;
        for (uint32_t s = 0; s < pick.count; ++s) {
            const Pick::Side& side = pick.sides[s];
            *out++ = {object.id, object.user, mesh, side.weight, side.level, side.mesh_level, side.flags};
            has_news = has_news || (side.mesh_level > 0 && !meshes[object.mesh].announced(side.mesh_level));
        }
    };
    for (const Sighting* sighting = first; sighting != end; ++sighting) {
        look_ahead(outlook.scene, sighting, end);
        for_each_slot(*sighting, list);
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
