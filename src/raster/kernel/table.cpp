#include "raster/kernel/boxes.hpp"
#include "raster/kernel/project.hpp"
#include "raster/kernel/sheets.hpp"
#include "raster/kernels.hpp"

namespace visc::VISC_ISA {

const RasterKernel kRasterKernel = {project_mesh, draw_sheets, place_boxes, rect_visible, test_boxes};

} // namespace visc::VISC_ISA
