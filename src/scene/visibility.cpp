#include "scene/visibility.hpp"

#include <bitset>

#include "core/bits.hpp"

namespace visc {
namespace {

using Seen = std::array<uint32_t, Eyes::kMost>;

// Tests the children of a few nodes, enough of them at once to fill the picture's SIMD lanes.
class Sieve {
public:
    static constexpr uint32_t kNodes = 16;

    // Writes, for each visit, a bit for each child that the eye may see.
    void run(const Outlook& outlook, uint32_t which, const Visit* visits, uint32_t count, uint32_t* seen) {
        const Eye& eye = outlook.eyes[which];
        uint32_t boxes = 0;
        for (uint32_t v = 0; v < count; ++v) {
            const BoxTree::Node& node = outlook.scene.culled().node(visits[v].node);
            if (v + 2 < count) prefetch(outlook.scene.culled().node(visits[v + 2].node));
            seen[v] = outlook.levels.within_reach(
                node, eye.children_in_view(node, visits[v].planes[which]) & visits[v].slots);
            for (uint32_t rest = eye.picture ? seen[v] : 0; rest != 0; rest &= rest - 1, ++boxes) {
                boxes_[boxes] = node.extents[lowest_bit(rest)].box;
                places_[boxes] = uint8_t(v * BoxTree::kWidth + lowest_bit(rest));
            }
        }
        if (boxes == 0) return;
        eye.picture->test(Strided<visc_box>(boxes_, 0), boxes, visible_, Jobs());
        for (uint32_t i = 0; i < boxes; ++i)
            seen[places_[i] / BoxTree::kWidth] &= ~(uint32_t(visible_[i] == 0) << places_[i] % BoxTree::kWidth);
    }

private:
    static constexpr uint32_t kChildren = kNodes * BoxTree::kWidth;

    visc_box boxes_[kChildren];
    uint8_t places_[kChildren];
    uint8_t visible_[kChildren];
};

// Calls found(visit, seen) for each visit, with the children that each eye may see.
template <class Found>
void sift(const Outlook& outlook, const Visit* visits, size_t count, const Found& found) {
    Sieve sieve;
    uint32_t seen[Eyes::kMost][Sieve::kNodes] = {};
    for (size_t first = 0; first < count; first += Sieve::kNodes) {
        const auto batch = uint32_t(std::min<size_t>(Sieve::kNodes, count - first));
        for (uint32_t eye = 0; eye < outlook.eyes.count; ++eye)
            sieve.run(outlook, eye, visits + first, batch, seen[eye]);
        for (uint32_t v = 0; v < batch; ++v) found(visits[first + v], {seen[0][v], seen[1][v]});
    }
}

} // namespace

void Visibility::find(const Outlook& outlook, const Jobs& jobs) {
    const BoxTree& tree = outlook.scene.culled();
    row_.clear();
    if (tree.size() > 0) {
        row_.push_back(visit_root(tree, outlook.eyes));
        for (uint32_t height = tree.height(); height > 0; --height) descend(outlook);
    }
    sift_leaves(outlook, jobs);
}

void Visibility::test_again(const Outlook& outlook, const Jobs& jobs) {
    const Visit root = visit_root(outlook.scene.culled(), outlook.eyes);
    size_t kept = 0;
    for (size_t i = 0; i < row_.size(); ++i)
        if (sightings_[i].count > 0)
            row_[kept++] = {row_[i].node, {root.planes[0], root.planes[1]}, sightings_[i].slots};
    row_.resize(kept);
    sift_leaves(outlook, jobs);
}

void Visibility::sift_leaves(const Outlook& outlook, const Jobs& jobs) {
    sightings_.clear();
    reserve_more(sightings_, row_.size());
    sightings_.resize(row_.size());
    const uint32_t count = job_count(row_.size(), jobs);
    jobs.run(count, [&](uint32_t job) {
        sift_leaves(outlook, job_start(row_.size(), job, count), job_start(row_.size(), job + 1, count));
    });
    const BoxTree& exempt = outlook.scene.exempt();
    if (exempt.size() > 0) add_all(exempt, exempt.root(), exempt.height());
}

void Visibility::descend(const Outlook& outlook) {
    next_row_.clear();
    sift(outlook, row_.data(), row_.size(), [&](const Visit& visit, const Seen& seen) {
        const BoxTree::Node& node = outlook.scene.culled().node(visit.node);
        for (uint32_t rest = seen[0] | seen[1]; rest != 0; rest &= rest - 1) {
            const uint32_t i = lowest_bit(rest);
            Visit child{node.children[i], {}};
            for (uint32_t eye = 0; eye < Eyes::kMost; ++eye)
                if (seen[eye] >> i & 1)
                    child.planes[eye] = outlook.eyes[eye].clip(node.extents[i].box, visit.planes[eye]);
            next_row_.push_back(child);
        }
    });
    // Not a swap: each would then have to grow again in the next frame, in the other's role.
    row_.clear();
    reserve_more(row_, next_row_.size());
    row_.assign(next_row_.begin(), next_row_.end());
}

void Visibility::sift_leaves(const Outlook& outlook, size_t first, size_t end) {
    Sighting* out = sightings_.data() + first;
    sift(outlook, row_.data() + first, end - first, [&](const Visit& visit, const Seen& seen) {
        const uint32_t slots = seen[0] | seen[1];
        *out++ = {&outlook.scene.culled().node(visit.node), uint16_t(slots),
                  uint16_t(std::bitset<BoxTree::kWidth>(slots).count())};
    });
}

void Visibility::find_all(const Scene& scene) {
    sightings_.clear();
    for (const BoxTree* tree : {&scene.culled(), &scene.exempt()})
        if (tree->size() > 0) add_all(*tree, tree->root(), tree->height());
}

void Visibility::add_all(const BoxTree& tree, uint32_t index, uint32_t height) {
    const BoxTree::Node& node = tree.node(index);
    if (height == 0)
        sightings_.push_back({&node, uint16_t((1U << node.count) - 1), uint16_t(node.count)});
    else
        for (uint32_t i = 0; i < node.count; ++i) add_all(tree, node.children[i], height - 1);
}

} // namespace visc
