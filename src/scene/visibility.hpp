// Finds the objects whose boxes may be seen, testing each node of the tree before what is under it.
#pragma once

#include "scene/outlook.hpp"

namespace visc {

// Some of a leaf's objects.
struct Sighting {
    const BoxTree::Node* leaf;
    uint16_t slots; // a bit for each
    uint16_t count;
};

class Visibility {
public:
    explicit Visibility(const Allocator& allocator) : row_(allocator), next_row_(allocator), sightings_(allocator) {}

    // What the eyes may see. It may leave out objects that are too small.
    void find(const Outlook& outlook, const Jobs& jobs);
    // Drops those that the pictures have come to hide since.
    void test_again(const Outlook& outlook, const Jobs& jobs);
    // Every object that any camera could list.
    void find_all(const Scene& scene);

    const Vector<Sighting>& sightings() const { return sightings_; }

private:
    void descend(const Outlook& outlook);
    void sift_leaves(const Outlook& outlook, const Jobs& jobs);
    void sift_leaves(const Outlook& outlook, size_t first, size_t end);
    void add_all(const BoxTree& tree, uint32_t node, uint32_t height);

    Vector<Visit> row_;
    Vector<Visit> next_row_;
    Vector<Sighting> sightings_;
};

// How many jobs to share `leaves` among: enough to even out the workers, and none too small to be worth it.
inline uint32_t job_count(size_t leaves, const Jobs& jobs) {
    constexpr size_t kFewestLeaves = 128;
    return jobs.workers() == 1 ? 1 : uint32_t(std::clamp<uint64_t>(leaves / kFewestLeaves, 1, jobs.workers() * 8ULL));
}

// Where a job's part of `count` things starts.
inline size_t job_start(size_t count, uint32_t job, uint32_t jobs) { return size_t(uint64_t(count) * job / jobs); }

} // namespace visc
