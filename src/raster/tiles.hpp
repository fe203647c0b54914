// The picture's memory.
#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "raster/layout.hpp"

namespace visc::raster {

constexpr uint32_t kDefaultWidth = 256, kDefaultHeight = 144;

class Tiles {
public:
    // In pixels. Throws for a size out of range.
    Tiles(uint32_t width, uint32_t height, const Allocator& allocator);

    uint32_t width() const { return width_; }
    uint32_t height() const { return height_; }
    const Grid& grid() const { return grid_; }
    const Summary& summary() const { return summary_; }
    // One of `count` windows side by side, which share no memory. It is empty in a narrow picture.
    Grid slice(uint32_t index, uint32_t count) const;

    void clear();
    // The farthest of a pixel's cells, with y pointing up.
    float nearness_at(uint32_t x, uint32_t y) const;

private:
    template <class T>
    struct alignas(64) Line {
        T entries[kMostLanes];
    };

    uint32_t width_, height_;
    Vector<Line<float>> depths_;
    Vector<Line<uint32_t>> masks_;
    Vector<float> summary_floors_;
    Summary summary_{};
    size_t entries_ = 0;
    Grid grid_{};
};

} // namespace visc::raster
