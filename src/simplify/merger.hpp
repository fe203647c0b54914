// Grows clusters from the bottom up: round by round, each cluster that can do so cheaply joins a neighbour.
// The order never depends on the target, so a level is the same whether it is made alone or on the way to others.
#pragma once

#include "simplify/parts.hpp"
#include "simplify/surface.hpp"

namespace visc::simplifier {

class Merger {
public:
    // No cluster moves farther from its planes than `farthest`, as a root mean square, and no part wider than
    // `widest` is dropped. Both are in working units, and may be infinite.
    Merger(Surface& surface, float farthest, float widest);

    // Goes on until there are at most `target` faces, or nothing more may be merged.
    void reduce_to(uint32_t target);
    // The width of the largest piece of surface that was removed rather than merged.
    float widest_lost() const { return std::max(widest_lost_, parts_.widest_dropped()); }

private:
    // What a move does beyond its quadric's cost.
    struct Harm {
        bool forbidden = false;
        float cost = 0;
        float lost_width = 0;
    };

    bool start_next_round();
    void visit(uint32_t point);
    uint32_t list_targets();
    Harm judge(uint32_t point, uint32_t target);
    void find_losses(uint32_t point, uint32_t target, Harm& harm);
    void lose(uint32_t corner, Harm& harm) const;
    void merge(uint32_t point, uint32_t target);

    Surface& surface_;
    Parts parts_;
    float farthest_squared_; // as in Round
    float widest_;
    float widest_lost_ = 0;
    uint32_t crowd_; // a point with more triangles than this waits, which keeps the work linear
    uint32_t faces_when_woken_ = kNone;

    Vector<uint8_t>& keys_;
    uint8_t round_ = 0;
    uint32_t scanned_ = 0; // keys that this round has been through
    Scratch<uint32_t> due_, stale_;
    uint32_t due_count_ = 0, due_done_ = 0;

    FanBuffer fan_, target_fan_;
    Vector<uint32_t> targets_;
    Scratch<uint32_t> corners_;
    Scratch<float> costs_;
    // Of the move last judged.
    Scratch<uint32_t> vertices_;
    Vector<uint32_t> doubled_; // corners of faces that it would lay on one another
};

} // namespace visc::simplifier
