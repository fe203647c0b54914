// Measures how far the surface has moved.
#pragma once

#include "simplify/surface.hpp"

namespace visc::simplifier {

// The largest distance, in working units, from a merged point to the surface near its cluster, or from a cluster's
// point to its planes. Unless `thorough`, clusters that lie close to their planes are taken on trust.
float measure_deviation(Surface& surface, bool thorough);

} // namespace visc::simplifier
