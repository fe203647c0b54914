// What `inspect` finds out about a level, before it is printed.
#pragma once

#include <array>
#include <vector>

#include "command/culling.hpp"

namespace visc::tools {

struct GroupFacts {
    Group group;
    visc_group_info info;
    std::array<std::vector<uint32_t>, VISC_MAX_LEVELS> levels; // the nodes drawn at each
    std::vector<uint32_t> left_out;

    bool has_level(uint32_t level) const { return info.level_mask >> level & 1; }
};

std::vector<GroupFacts> group_facts(const LevelCuller& culler);

// For the culler's last view.
visc_group_result group_result(const LevelCuller& culler, const Group& group);

// Why a node with a mesh can never occlude by itself, in the words of visc_occluder_reason_name, or
// "candidate" if it does so whenever it is big enough on screen.
const char* occluder_standing(const Level& level, const Node& node, const visc_camera_options& options);

} // namespace visc::tools
