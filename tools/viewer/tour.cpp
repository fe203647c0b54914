#include "tour.hpp"

#include "town/town.hpp"

namespace visc::viewer {

Tour demo_tour() {
    tools::Town town = tools::make_town();
    return {"Demo town", std::move(town.level), std::move(town.walk)};
}

Tour load_tour(const std::filesystem::path& path, const tools::LoadOptions& options) {
    Tour tour{path.filename().u8string(), tools::load_level(path, options), {}};
    tour.cameras = tour.level.cameras;
    tour.cameras.insert(tour.cameras.begin(), tools::default_camera(tour.level));
    return tour;
}

} // namespace visc::viewer
