// Finds the LOD groups that a level's names imply.
#include <algorithm>
#include <map>

#include "level/level.hpp"
#include "support/text.hpp"

namespace visc::tools {
namespace {

int32_t named_level(const Node& node) {
    if (node.part != kNone || node.level != VISC_LEVEL_AUTO) return VISC_LEVEL_NONE;
    return visc_lod_level_from_name(node.name.c_str());
}

// Rock_LOD1.001 gives Rock.001.
std::string without_level(const std::string& name) {
    const size_t word = std::min(lower_case(name).rfind("lod"), name.size());
    const size_t stem_end = word == 0 ? 0 : name.find_last_not_of("_- .", word - 1) + 1;
    const size_t suffix = name.find_first_not_of("0123456789", name.find_first_of("0123456789", word));
    return name.substr(0, stem_end) + name.substr(std::min(suffix, name.size()));
}

// Marks the nodes that have levels for children. Children come after their parents, so going
// backwards settles whether a child is a group of its own before its parent counts it.
void mark_parents_of_levels(const Level& level, std::vector<bool>& is_group) {
    for (size_t i = level.nodes.size(); i-- > 0;) {
        const Node& node = level.nodes[i];
        const int32_t named = named_level(node);
        if (node.parent == kNone || named == VISC_LEVEL_NONE || is_group[i]) continue;
        // Exporters often put Rock_LOD1's mesh in a child of the same name.
        const Node& parent = level.nodes[node.parent];
        if (named != named_level(parent) && named != parent.level) is_group[node.parent] = true;
    }
}

void put_loose_levels_under_stems(Level& level, std::vector<bool>& is_group) {
    std::map<std::string, std::vector<size_t>> families;
    for (size_t i = 0; i < level.nodes.size(); ++i) {
        const Node& node = level.nodes[i];
        if (node.parent == kNone && !is_group[i] && named_level(node) != VISC_LEVEL_NONE)
            families[without_level(node.name)].push_back(i);
    }
    std::vector<Node> stems;
    std::vector<int32_t> stem_of(level.nodes.size(), kNone);
    for (const auto& [name, members] : families) {
        const int32_t first = named_level(level.nodes[members.front()]);
        const auto differs = [&](size_t member) { return named_level(level.nodes[member]) != first; };
        if (std::none_of(members.begin(), members.end(), differs)) continue;
        for (const size_t member : members) stem_of[member] = static_cast<int32_t>(stems.size());
        stems.emplace_back().name = name;
    }
    const auto added = static_cast<int32_t>(stems.size());
    for (size_t i = 0; i < level.nodes.size(); ++i) {
        int32_t& parent = level.nodes[i].parent;
        parent = parent == kNone ? stem_of[i] : parent + added;
    }
    for (Group& group : level.groups) group.node += added;
    level.nodes.insert(level.nodes.begin(), stems.begin(), stems.end());
    is_group.insert(is_group.begin(), stems.size(), true);
}

// A group's own mesh is level 0 when nothing else is, and so are the parts that it was split into.
void make_own_parts_level_zero(Level& level, const std::vector<bool>& is_group) {
    std::vector<bool> has_level_zero(level.nodes.size());
    for (const Node& node : level.nodes)
        if (node.parent != kNone && (node.level == 0 || named_level(node) == 0)) has_level_zero[node.parent] = true;
    for (Node& node : level.nodes)
        if (node.part != kNone && is_group[node.parent] && !has_level_zero[node.parent]) node.level = 0;
}

} // namespace

Group default_group(uint32_t node, visc_lod_source source) {
    Group group{node, {}};
    visc_lod_options_init(&group.options, sizeof group.options);
    group.options.source = source;
    return group;
}

void group_named_levels(Level& level) {
    std::vector<bool> is_group(level.nodes.size());
    for (const Group& group : level.groups) is_group[group.node] = true;
    mark_parents_of_levels(level, is_group);
    put_loose_levels_under_stems(level, is_group);
    for (const Group& group : level.groups) is_group[group.node] = false;
    make_own_parts_level_zero(level, is_group);
    for (uint32_t node = 0; node < is_group.size(); ++node)
        if (is_group[node]) level.groups.push_back(default_group(node));
    std::sort(level.groups.begin(), level.groups.end(), [](const Group& a, const Group& b) { return a.node < b.node; });
}

} // namespace visc::tools
