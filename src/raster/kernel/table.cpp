#include "raster/kernel/boxes.hpp"
#include "raster/kernel/project.hpp"
#include "raster/kernel/sheets.hpp"
#include "raster/kernel/summary.hpp"
#include "raster/kernel/test.hpp"
#include "raster/kernels.hpp"

namespace visc::raster::VISC_ISA {

const RasterKernel kRasterKernel = {project_group, set_up_pieces, draw_sheets, summarize,
                                    place_boxes,   trim_hidden,   test_boxes};

} // namespace visc::raster::VISC_ISA
