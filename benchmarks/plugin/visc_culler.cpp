// visc behind the plug-in interface. Options, separated by commas: a size such as 512x288, a kernel's
// name, and `loose`, which draws occluders one by one instead of as a set.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "culler.h"
#include "visc.h"

namespace {

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

struct Culler {
    std::vector<Handle<visc_occluder>> occluders;
    std::vector<visc_instance> instances, frame;
    Handle<visc_occluder_set> set{nullptr, visc_occluder_set_destroy};
    Handle<visc_picture> picture{nullptr, visc_picture_destroy};
    visc_error error{};

    void check(visc_status status) const;
};

// The interface cannot report an error, and figures from a broken run would mislead.
[[noreturn]] void give_up(const std::string& message) {
    std::fprintf(stderr, "visc_culler: %s\n", message.c_str());
    std::exit(EXIT_FAILURE);
}

void Culler::check(visc_status status) const {
    if (status != VISC_OK) give_up(error.message);
}

struct Options {
    visc_picture_options picture{};
    bool loose = false;
};

void read_option(const std::string& word, Options& options) {
    for (visc_kernel kernel = 0; visc_kernel_name(kernel); ++kernel)
        if (word == visc_kernel_name(kernel)) {
            options.picture.kernel = kernel;
            return;
        }
    std::istringstream size(word);
    char times = 0;
    if (word == "loose")
        options.loose = true;
    else if (!(size >> options.picture.width >> times >> options.picture.height) || times != 'x' || !size.eof())
        give_up("'" + word + "' is neither a size such as 512x288, nor a kernel, nor 'loose'");
}

Options read_options(std::string text) {
    Options options;
    visc_picture_options_init(&options.picture, sizeof options.picture);
    for (char& letter : text)
        if (letter == ',' || letter == ':') letter = ' ';
    std::istringstream words(text);
    for (std::string word; words >> word;) read_option(word, options);
    return options;
}

void prepare_occluders(const ref_scene& scene, Culler& culler) {
    for (uint32_t i = 0; i < scene.mesh_count; ++i) {
        const ref_mesh& mesh = scene.meshes[i];
        visc_mesh_data data{};
        data.size = sizeof data;
        data.flags = mesh.double_sided ? VISC_MESH_DOUBLE_SIDED : 0;
        data.vertex_count = mesh.vertex_count;
        data.triangle_count = mesh.triangle_count;
        data.positions = mesh.positions;
        data.indices = mesh.indices;
        visc_occluder* occluder = nullptr;
        if (mesh.solid) culler.check(visc_occluder_create(&data, nullptr, &occluder, &culler.error));
        culler.occluders.emplace_back(occluder, visc_occluder_destroy);
    }
    culler.instances.resize(scene.object_count);
    for (uint32_t i = 0; i < scene.object_count; ++i) {
        culler.instances[i].occluder = culler.occluders[scene.objects[i].mesh].get();
        std::memcpy(culler.instances[i].transform, scene.objects[i].transform, sizeof scene.objects[i].transform);
    }
}

} // namespace

void* culler_create(const ref_scene* scene, const char* options) {
    const Options chosen = read_options(options ? options : "");
    auto culler = std::make_unique<Culler>();
    visc_picture* picture = nullptr;
    culler->check(visc_picture_create(&chosen.picture, &picture, &culler->error));
    culler->picture.reset(picture);
    prepare_occluders(*scene, *culler);
    if (!chosen.loose) {
        visc_occluder_set* set = nullptr;
        culler->check(visc_occluder_set_create(culler->instances.data(), scene->object_count, sizeof(visc_instance),
                                               nullptr, &set, &culler->error));
        culler->set.reset(set);
    }
    return culler.release();
}

void culler_draw(void* culler, const ref_view* view, const uint32_t* occluders, uint32_t count) {
    Culler& self = *static_cast<Culler*>(culler);
    visc_view given{};
    given.size = sizeof given;
    std::memcpy(given.view, view->view, sizeof given.view);
    std::memcpy(given.projection, view->projection, sizeof given.projection);
    self.check(visc_picture_begin(self.picture.get(), &given, &self.error));
    if (self.set) {
        self.check(
            visc_picture_draw_set(self.picture.get(), self.set.get(), occluders, count, 0, nullptr, &self.error));
        return;
    }
    self.frame.clear();
    for (uint32_t i = 0; i < count; ++i) self.frame.push_back(self.instances[occluders[i]]);
    self.check(
        visc_picture_draw(self.picture.get(), self.frame.data(), count, sizeof(visc_instance), nullptr, &self.error));
}

void culler_test(void* culler, const ref_box* boxes, uint32_t count, uint8_t* visible) {
    static_assert(sizeof(ref_box) == sizeof(visc_box));
    Culler& self = *static_cast<Culler*>(culler);
    self.check(visc_picture_test(self.picture.get(), reinterpret_cast<const visc_box*>(boxes), count, 0, visible,
                                 nullptr, &self.error));
}

void culler_destroy(void* culler) { delete static_cast<Culler*>(culler); }
