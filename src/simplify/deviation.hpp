// Measures how far the surface has moved.
#pragma once

#include "simplify/surface.hpp"

namespace visc::simplifier {

// The largest distance, in working units, from a merged point to the surface near its cluster, or from a cluster's
// point to its planes. Only the latest merges are measured, and only in clusters that lie far from their planes.
float estimate_deviation(Surface& surface);

// The same for every merged point. Also lists the points that are farther than `limit`.
float measure_deviation(Surface& surface, float limit, Vector<uint32_t>& strays);

} // namespace visc::simplifier
