#pragma once

namespace visc::viewer {

// Sets Dear ImGui's font, sizes and colours. `scale` is 1 on a display of ordinary density.
void apply_theme(float scale);

} // namespace visc::viewer
