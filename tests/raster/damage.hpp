// The flaws that real meshes have.
#pragma once

#include "raster/world.hpp"
#include "support/random.hpp"

namespace test {

// Parts the faces on one side of a plane from the rest, by a few float steps or more.
void tear(Random& random, Mesh& mesh);
void punch_holes(Random& random, Mesh& mesh);
// Repeated and degenerate faces, T-junctions, fins on shared edges, and faces turned over.
void add_junk(Random& random, Mesh& mesh);
// Shares the faces out, mostly in patches.
std::vector<Mesh> cut_up(Random& random, const Mesh& mesh, uint32_t count);

} // namespace test
