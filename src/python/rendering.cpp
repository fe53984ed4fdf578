// Renderers, their results and comparisons.
#include <algorithm>

#include "python/threads.h"

namespace rekindle::python {
namespace {

using HeldResult = OnDevice<DeviceResult>;

struct HeldRenderer {
    OnDevice<Renderer> renderer;
    int users = 0;

    /// Runs `work(renderer, observer)` without the GIL, and keeps others from the renderer and from
    /// editing the scene meanwhile.
    template <class Work>
    auto run(SharedScene& scene, Watcher& watcher, const Work& work) {
        if (users > 0) throw Error("this renderer is busy; give each thread its own");
        const Use busy(users);
        const Use reading(scene.readers);
        return watcher.run([&](const Observer& heard) { return work(renderer.get(), heard); });
    }
};

bool is_gpu(const Renderer& renderer) { return renderer.device().backend == Backend::Cuda; }

HeldRenderer open_renderer(const RenderRequest& request) {
    Renderer renderer = without_gil([&] { return Renderer(request.device); });
    const bool on_gpu = is_gpu(renderer);
    return {{std::move(renderer), on_gpu}};
}

HeldResult render(HeldRenderer& self, SharedScene& scene, const RenderRequest& request,
                  Watcher& watcher) {
    const Options& options = request.options;
    return self.run(scene, watcher, [&](Renderer& renderer, const Observer& observer) {
        check_outputs({}, {}, options.checkpoint);
        return HeldResult(render_on_device(renderer, scene.scene, options, observer),
                          is_gpu(renderer));
    });
}

/// Returns the summary and the report. An empty name stands for no folder, or no reference.
std::pair<std::string, std::string> compare(HeldRenderer& self, SharedScene& scene,
                                            const RenderRequest& request, Watcher& watcher,
                                            const std::string& folder, const Texts& schedulers,
                                            const std::vector<double>& albedo_scales,
                                            uint32_t repeats, const std::string& reference) {
    return self.run(scene, watcher, [&](Renderer& renderer, const Observer& observer) {
        Options options = request.options;
        ComparisonRequest comparison{folder, schedulers, albedo_scales, repeats, {}, reference};
        if (!reference.empty()) {
            const Image& image = comparison.reference.emplace(read_image(reference));
            if (!options.size && !options.crop) options.size = {image.width, image.height};
        }
        if (!options.spp) options = affordable_options(renderer, scene.scene, options);
        const ComparisonResult result =
            compare_schedulers(renderer, scene.scene, options, comparison, observer);
        return std::pair(result.summary, result.report);
    });
}

/// By any name that `aov` takes for it.
Layer layer_named(const std::string& name) {
    if (name == layer_names.front()) return Layer::Colour;
    RenderRequest request;
    set_option(request, "aov", name);
    if (request.options.layers.size() != 1) throw OptionError("'" + name + "' is not one layer");
    return request.options.layers.front();
}

/// Wraps `values`, which are laid out as `array` is, and which `owner` keeps alive.
template <class Framework>
nb::ndarray<Framework> wrap(const DeviceArray& array, void* values, nb::handle owner,
                            std::optional<int> gpu) {
    const std::array shape{size_t(array.size.height), size_t(array.size.width),
                           size_t(array.channels)};
    return {values,
            array.channels == 1 ? size_t{2} : size_t{3},
            shape.data(),
            owner,
            nullptr,
            array.holds_ids ? nb::dtype<uint32_t>() : nb::dtype<float>(),
            gpu ? int(nb::device::cuda::value) : int(nb::device::cpu::value),
            gpu.value_or(0)};
}

nb::ndarray<nb::array_api> on_device(const HeldResult& self, const std::string& name) {
    using Share = OnDevice<std::shared_ptr<void>>;
    const DeviceArray& array = self.get().layer(layer_named(name));
    const nb::capsule owner(new Share(array.data, array.gpu.has_value()),
                            [](void* share) noexcept { delete static_cast<Share*>(share); });
    return wrap<nb::array_api>(array, array.data.get(), owner, array.gpu);
}

nb::ndarray<nb::numpy> on_host(const HeldResult& self, const std::string& name) {
    const DeviceResult& result = self.get();
    const Layer layer = layer_named(name);
    const DeviceArray& array = result.layer(layer);
    void* values = ::operator new(array.value_count() * sizeof(float));
    const nb::capsule owner(values, [](void* own) noexcept { ::operator delete(own); });
    without_gil([&] { result.download(layer, values); });
    return wrap<nb::numpy>(array, values, owner, {});
}

/// Tries every image, and then names each that failed.
void save(const HeldResult& self, const Paths& images, Watcher& watcher) {
    const DeviceResult& on_device = self.get();
    watcher.run([&](const Observer& observer) {
        const Result result = on_device.download();
        std::vector<Layer> layers = on_device.layers();
        std::erase(layers, Layer::Colour);
        Paths written;
        std::vector<std::function<void()>> steps;
        steps.reserve(images.size());
        for (const std::filesystem::path& image : images) {
            steps.emplace_back([&] {
                const Paths files = image_files(image, layers);
                if (!written.empty()) check_outputs(files, written);
                written.insert(written.end(), files.begin(), files.end());
                result.save(image, observer);
            });
        }
        try_each(steps);
    });
}

nb::bytes png(const HeldResult& self, const std::string& name) {
    const DeviceResult& result = self.get();
    const Layer layer = layer_named(name);
    const std::string bytes =
        without_gil([&] { return encode_png(result.download().picture(layer)); });
    return nb::bytes(bytes.data(), bytes.size());
}

nb::ndarray<nb::numpy, uint8_t> picture(const HeldResult& self, const std::string& name) {
    const DeviceResult& result = self.get();
    const Layer layer = layer_named(name);
    auto* made = new Picture(without_gil([&] { return result.download().picture(layer); }));
    const nb::capsule owner(made, [](void* own) noexcept { delete static_cast<Picture*>(own); });
    const size_t channels = made->has_alpha ? 4 : 3;
    return {made->pixels.data(),
            {size_t(made->height), size_t(made->width), channels},
            owner,
            {int64_t{made->width} * 4, 4, 1}};
}

/// It lists the ids that the image shows, and needs the pixels only for that.
std::string report(const HeldResult& self) {
    const DeviceResult& result = self.get();
    const bool has_ids = std::ranges::any_of(result.layers(), is_id);
    return (has_ids ? result.download() : result.without_pixels()).report();
}

void bind_result(nb::module_& module) {
    using Self = const HeldResult&;
    nb::class_<HeldResult>(module, "Result")
        .def("layers",
             [](Self self) {
                 Texts names;
                 for (const Layer layer : self.get().layers()) {
                     names.emplace_back(layer_names.at(size_t(layer)));
                 }
                 return names;
             })
        .def("on_device", on_device)
        .def("on_host", on_host)
        .def("picture", picture)
        .def("png", png)
        .def("save", save)
        .def("names",
             [](Self self, const std::string& name) {
                 const auto names = self.get().download().names(layer_named(name));
                 return std::vector<std::pair<uint32_t, std::string>>(names.begin(), names.end());
             })
        .def("noise", [](Self self) { return self.get().without_pixels().run().noise.level; })
        .def("report", report)
        .def("summary", [](Self self) { return self.get().without_pixels().summary(); })
        .def("warnings", [](Self self) { return Texts(self.get().without_pixels().warnings()); });
}

}  // namespace

void bind_rendering(nb::module_& module) {
    nb::class_<Watcher>(module, "Watcher")
        .def(nb::init<nb::object>(), nb::arg("show").none())
        .def_ro("warnings", &Watcher::warnings)
        .def_ro("notes", &Watcher::notes)
        .def("take_raised", [](Watcher& self) { return std::exchange(self.raised, nb::none()); });
    bind_result(module);
    nb::class_<HeldRenderer>(module, "Renderer")
        .def("render", render)
        .def("compare", compare)
        .def("device", [](const HeldRenderer& self) {
            const Renderer& renderer = self.renderer.get();
            return nb::make_tuple(renderer.device().name, is_gpu(renderer),
                                  renderer.device().why_not_gpu);
        });
    module.def("open_renderer", open_renderer);
}

}  // namespace rekindle::python
