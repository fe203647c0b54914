// Chooses a frame's occluders and draws them.
#pragma once

#include "scene/outlook.hpp"

namespace visc {

struct Candidate {
    visc_occluder_reason reason = VISC_OCCLUDER_REASON_USED;
    float size = 0;
    visc_id id = 0;
    visc_box box{};
    uint32_t mesh = kNone; // the object's own, or its stand-in
    uint32_t mesh_level = 0;
    uint32_t triangles = 0;
    bool full_detail = false; // its own mesh as given, which is what a joined set holds
};

// Applies every rule but the budget.
Candidate assess_occluder(const Outlook& outlook, uint32_t slot);

class OccluderPass {
public:
    explicit OccluderPass(const Allocator& allocator)
        : sighted_(allocator),
          candidates_(allocator),
          order_(allocator),
          placements_(allocator),
          members_(allocator),
          seen_(allocator) {}

    void clear() { candidates_.clear(); }
    void choose(const Outlook& outlook);
    // Draws those last chosen. The eyes' pictures must have been begun.
    void draw(const Outlook& outlook, const Jobs& jobs);
    // Once the first are drawn, gives the budget of the hidden ones to the next biggest, if there are any.
    bool choose_more(const Outlook& outlook, const Jobs& jobs);

    // Those that passed every rule but the budget, in no order.
    const Vector<Candidate>& candidates() const { return candidates_; }

private:
    struct Sighted {
        const visc_box* box;
        uint32_t slot;
    };
    struct Ranked {
        float key;
        uint32_t index;
    };

    void gather(const Outlook& outlook, const BoxTree& tree, const Visit& visit, uint32_t height);
    void gather_exempt(const Outlook& outlook, uint32_t node, uint32_t height);
    void enlist(const Candidate& candidate);
    void sort_order();
    void spend(uint32_t budget);
    uint32_t drop_hidden(const Outlook& outlook, const Jobs& jobs);

    Vector<Sighted> sighted_;
    Vector<Candidate> candidates_;
    Vector<Ranked> order_; // the candidates to draw next
    Vector<Placement> placements_;
    Vector<uint32_t> members_;
    Vector<uint8_t> seen_;
};

} // namespace visc
