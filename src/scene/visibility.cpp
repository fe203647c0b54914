#include "scene/visibility.hpp"

namespace visc {
namespace {

// Tests the children of a few nodes, enough of them at once to fill the picture's SIMD lanes.
class Sieve {
public:
    static constexpr uint32_t kNodes = 16;

    void run(const Outlook& outlook, const Visit* visits, uint32_t count) {
        for (uint32_t eye = 0; eye < outlook.eyes.count; ++eye) run_eye(outlook, eye, visits, count);
    }
    Planes planes(uint32_t eye, uint32_t visit, uint32_t child) const {
        return planes_[eye][visit * BoxTree::kWidth + child];
    }

private:
    static constexpr uint32_t kChildren = kNodes * BoxTree::kWidth;

    void run_eye(const Outlook& outlook, uint32_t which, const Visit* visits, uint32_t count) {
        const Eye& eye = outlook.eyes[which];
        Planes* planes = planes_[which];
        uint32_t boxes = 0;
        for (uint32_t v = 0; v < count; ++v) {
            const BoxTree::Node& node = outlook.scene.culled().node(visits[v].node);
            for (uint32_t i = 0; i < node.count; ++i) {
                const Extent& extent = node.extents[i];
                Planes straddled = visits[v].slots >> i & 1 ? eye.clip(extent.box, visits[v].planes[which]) : 0;
                if (straddled && outlook.levels.out_of_reach(extent)) straddled = 0;
                planes[v * BoxTree::kWidth + i] = straddled;
                boxes_[boxes] = extent.box;
                places_[boxes] = uint8_t(v * BoxTree::kWidth + i);
                boxes += straddled != 0;
            }
        }
        if (!eye.picture || boxes == 0) return;
        eye.picture->test(Strided<visc_box>(boxes_, 0), boxes, seen_, Jobs());
        for (uint32_t i = 0; i < boxes; ++i) planes[places_[i]] &= seen_[i] ? 0xFF : 0;
    }

    Planes planes_[Eyes::kMost][kChildren] = {};
    visc_box boxes_[kChildren];
    uint8_t places_[kChildren];
    uint8_t seen_[kChildren];
};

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
    Sieve sieve;
    next_row_.clear();
    for (size_t first = 0; first < row_.size(); first += Sieve::kNodes) {
        const auto count = uint32_t(std::min<size_t>(Sieve::kNodes, row_.size() - first));
        sieve.run(outlook, &row_[first], count);
        for (uint32_t v = 0; v < count; ++v) {
            const BoxTree::Node& node = outlook.scene.culled().node(row_[first + v].node);
            for (uint32_t i = 0; i < node.count; ++i) {
                const Visit child{node.children[i], {sieve.planes(0, v, i), sieve.planes(1, v, i)}};
                if (child.planes[0] | child.planes[1]) next_row_.push_back(child);
            }
        }
    }
    // Not a swap: each would then have to grow again in the next frame, in the other's role.
    row_.clear();
    reserve_more(row_, next_row_.size());
    row_.assign(next_row_.begin(), next_row_.end());
}

void Visibility::sift_leaves(const Outlook& outlook, size_t first, size_t end) {
    Sieve sieve;
    for (; first < end; first += Sieve::kNodes) {
        const auto count = uint32_t(std::min<size_t>(Sieve::kNodes, end - first));
        sieve.run(outlook, &row_[first], count);
        for (uint32_t v = 0; v < count; ++v) {
            const BoxTree::Node& leaf = outlook.scene.culled().node(row_[first + v].node);
            uint32_t slots = 0;
            uint32_t seen_count = 0;
            for (uint32_t i = 0; i < leaf.count; ++i) {
                const uint32_t seen = (sieve.planes(0, v, i) | sieve.planes(1, v, i)) != 0;
                slots |= seen << i;
                seen_count += seen;
            }
            sightings_[first + v] = {&leaf, uint16_t(slots), uint16_t(seen_count)};
        }
    }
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
