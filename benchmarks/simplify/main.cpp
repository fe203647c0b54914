// Compares simplifiers on real meshes, and shows how visc's cost grows. docs/simplification.md gives the method.
#include <cstdio>
#include <ctime>
#include <map>

#include "contenders.hpp"
#include "simplify/surface_distance.hpp"
#include "support/command_line.hpp"
#include "support/errors.hpp"
#include "support/table.hpp"
#include "support/test_allocator.hpp"
#include "support/text.hpp"

using namespace visc::benchmarks;
using namespace visc::tools;
using test::WholeMesh;

namespace {

struct Arguments {
    std::vector<std::filesystem::path> files;
    bool attributes = false, each = false, growth = false;
    uint32_t repeats = 9, samples = 10000;
};

class GeometricMean {
public:
    void add(double value) {
        logarithms_ += std::log(value);
        ++count_;
    }
    double value() const { return std::exp(logarithms_ / count_); }

private:
    double logarithms_ = 0;
    int count_ = 0;
};

template <class Work>
double cpu_seconds(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void keep_welded_positions(WholeMesh& mesh) {
    std::map<std::array<float, 3>, uint32_t> numbers;
    std::vector<glm::vec3> positions;
    std::vector<uint32_t> welded;
    for (const glm::vec3& p : mesh.positions) {
        const auto [entry, added] = numbers.try_emplace({p.x, p.y, p.z}, static_cast<uint32_t>(positions.size()));
        if (added) positions.push_back(p);
        welded.push_back(entry->second);
    }
    for (uint32_t& index : mesh.indices) index = welded[index];
    mesh.positions = positions;
    mesh.normals.clear();
    mesh.uvs.clear();
    mesh.parts.clear();
}

std::vector<Output> outputs_for(const Mesh& mesh, const std::vector<uint32_t>& divisors) {
    std::vector<Output> levels;
    levels.reserve(divisors.size());
    for (const uint32_t divisor : divisors)
        levels.push_back({std::max(mesh.triangle_count() / divisor, 1u), mesh.indices});
    return levels;
}

// The best time of each contender on each mesh. Every pass goes over all of them, so that no mesh is still in the
// branch predictor when it comes again, and all contenders meet the same load.
std::vector<std::vector<double>> best_times(const std::vector<WholeMesh>& meshes, const std::vector<uint32_t>& divisors,
                                            uint32_t repeats) {
    const std::vector<Contender> all = contenders();
    std::vector<std::vector<double>> best(all.size(), std::vector<double>(meshes.size(), 1e9));
    for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
        for (size_t m = 0; m < meshes.size(); ++m) {
            std::vector<Output> levels = outputs_for(meshes[m], divisors);
            for (size_t c = 0; c < all.size(); ++c)
                best[c][m] = std::min(best[c][m], cpu_seconds([&] { all[c].simplify(meshes[m], levels); }));
        }
    }
    return best;
}

// In thousandths of the diagonal. A result with no triangles is a whole diagonal away.
test::Distance error_of(const WholeMesh& mesh, const test::TriangleTree& original, Output level, uint32_t samples) {
    if (level.triangles == 0) return {1000, 1000};
    level.indices.resize(3 * level.triangles);
    const test::TriangleTree made(test::triangles_of(&mesh.positions[0].x, level.indices));
    const test::Distance distance = two_way_distance(original, made, samples);
    return {1000 * distance.mean / original.diagonal(), 1000 * distance.largest / original.diagonal()};
}

void compare(const Arguments& arguments) {
    std::vector<WholeMesh> meshes;
    std::vector<test::TriangleTree> trees;
    for (const std::filesystem::path& file : arguments.files) {
        WholeMesh& mesh = meshes.emplace_back(load_level(file));
        mesh.name = file.stem().string();
        if (!arguments.attributes) keep_welded_positions(mesh);
        trees.emplace_back(test::triangles_of(&mesh.positions[0].x, mesh.indices));
    }
    const std::vector<Contender> all = contenders();
    Table table(
        {"Keep", "Simplifier", "Mesh", ">Kept", ">Mean error", ">Largest error", ">M triangles/s", ">Over target"});
    for (const uint32_t divisor : {2, 5, 12}) {
        const std::vector<std::vector<double>> times = best_times(meshes, {divisor}, arguments.repeats);
        for (size_t c = 0; c < all.size(); ++c) {
            const auto add_row = [&](const std::string& name, const std::array<double, 4>& figures, int over) {
                table.add({"1/" + std::to_string(divisor), all[c].name, name, with_decimals(figures[0], 3),
                           with_decimals(figures[1], 3), with_decimals(figures[2], 2), with_decimals(figures[3], 2),
                           std::to_string(over)});
            };
            std::array<GeometricMean, 4> means;
            int over = 0;
            for (size_t m = 0; m < meshes.size(); ++m) {
                std::vector<Output> levels = outputs_for(meshes[m], {divisor});
                all[c].simplify(meshes[m], levels);
                const test::Distance error = error_of(meshes[m], trees[m], levels[0], arguments.samples);
                const double given = meshes[m].triangle_count();
                const std::array<double, 4> figures = {
                    static_cast<double>(std::max<size_t>(levels[0].triangles, 1)) / given, error.mean, error.largest,
                    given / times[c][m] / 1e6};
                for (size_t i = 0; i < means.size(); ++i) means[i].add(figures[i]);
                over += levels[0].triangles > levels[0].target;
                if (arguments.each) add_row(meshes[m].name, figures, levels[0].triangles > levels[0].target);
            }
            add_row("all", {means[0].value(), means[1].value(), means[2].value(), means[3].value()}, over);
        }
    }
    const std::vector<std::vector<double>> times = best_times(meshes, {2, 5, 12}, arguments.repeats);
    for (size_t c = 0; c < all.size(); ++c) {
        GeometricMean speed;
        for (size_t m = 0; m < meshes.size(); ++m) speed.add(meshes[m].triangle_count() / times[c][m] / 1e6);
        table.add({"all three", all[c].name, "all", "", "", "", with_decimals(speed.value(), 2), ""});
    }
    table.print();
}

// Hills of the same size in triangles, however many there are.
Mesh terrain(uint32_t side) {
    Mesh mesh;
    test::Random random(1);
    for (uint32_t z = 0; z <= side; ++z) {
        for (uint32_t x = 0; x <= side; ++x) {
            mesh.positions.emplace_back(x, 20 * std::sin(x / 31.0) * std::cos(z / 47.0) + random.uniform(0, 0.1), z);
            const uint32_t a = z * (side + 1) + x, b = a + side + 1;
            if (x < side && z < side) mesh.indices.insert(mesh.indices.end(), {a, b, b + 1, a, b + 1, a + 1});
        }
    }
    return mesh;
}

void show_growth(uint32_t repeats) {
    Table table({">Triangles", ">Seconds", ">Scratch MB", ">Bytes a triangle"});
    for (const uint32_t side : {707, 2236}) {
        const Mesh mesh = terrain(side);
        std::vector<Output> levels = outputs_for(mesh, {2, 5, 12});
        test::TestAllocator allocator;
        visc_simplify_options options;
        visc_simplify_options_init(&options, sizeof options);
        options.allocator = &allocator.callbacks;
        double best = 1e9;
        for (uint32_t repeat = 0; repeat < repeats; ++repeat)
            best = std::min(best, cpu_seconds([&] { simplify_with_visc(mesh_data(mesh), options, levels); }));
        const auto bytes = static_cast<double>(allocator.peak_bytes);
        table.add({with_commas(mesh.triangle_count()), with_decimals(best, 3), with_decimals(bytes / 1e6, 1),
                   with_decimals(bytes / mesh.triangle_count(), 1)});
    }
    table.print();
}

} // namespace

int main(int argc, char** argv) {
    Arguments arguments;
    return run_program("visc_simplify_benchmark", "Compares simplifiers.", argc, argv, [&](Command program) {
        program.option("MESHES", "FILE", arguments.files, "Each is simplified as one mesh");
        program.flag("--attributes", arguments.attributes,
                     "Keep normals, UVs and parts, rather than welding positions");
        program.flag("--each", arguments.each, "Print a row for each mesh too");
        program.flag("--growth", arguments.growth, "Make three levels of 1 and of 10 million triangles");
        program.option("--repeats", "N", arguments.repeats, "Take the best of so many times; default 9");
        program.option("--samples", "N", arguments.samples, "Points measured on each surface; default 10000");
        program.action([&] {
            if (arguments.files.empty() && !arguments.growth) throw UsageError("give some meshes, or --growth");
            if (arguments.repeats == 0 || arguments.samples == 0)
                throw UsageError("--repeats and --samples must be above 0");
            if (!arguments.files.empty()) compare(arguments);
            if (arguments.growth) show_growth(arguments.repeats);
        });
    });
}
