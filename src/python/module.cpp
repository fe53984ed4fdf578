// The module itself: its errors, and the functions that need no scene.
#include <omp.h>

#include "python/threads.h"

namespace rekindle::python {
namespace {

void raise_in_python(ExitCode code, const std::string& message) {
    const nb::object error =
        nb::module_::import_("rekindle._errors").attr("error_for")(int(code), message);
    PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        raise_in_python(error.code(), error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        raise_in_python(ExitCode::Failed, error.what());
    }
}

nb::ndarray<nb::numpy, float> image_array(const std::filesystem::path& file) {
    auto* image = new Image(without_gil([&] { return read_image(file); }));
    const nb::capsule owner(image, [](void* own) noexcept { delete static_cast<Image*>(own); });
    return {image->pixels.data(), {size_t(image->height), size_t(image->width), 3}, owner};
}

void save_array(const std::filesystem::path& file,
                const nb::ndarray<const float, nb::shape<-1, -1, 3>, nb::c_contig>& array) {
    const auto* first = reinterpret_cast<const Rgb*>(array.data());
    const Image image{int(array.shape(1)), int(array.shape(0)), {first, first + array.size() / 3}};
    without_gil([&] { write_image(file, image); });
}

void bind_functions(nb::module_& module) {
    module.def("version", version);
    module.def("gpu_count", gpu_count);
    module.def("bundled_scenes", bundled_scenes);
    module.def("installation_folder", installation_folder);
    module.def("read_image", image_array);
    module.def("write_image", save_array);
    // A forked process would wait for ever for OpenMP's threads, which it does not have.
    module.def("stop_threads", [] { omp_pause_resource_all(omp_pause_soft); });
}

}  // namespace
}  // namespace rekindle::python

NB_MODULE(_native, module) {  // NOLINT
    using namespace rekindle::python;
    nb::set_leak_warnings(false);  // daemon threads and notebooks hold objects until the very end
    nb::register_exception_translator(translate);
    bind_functions(module);
    bind_options(module);
    bind_scene(module);
    bind_rendering(module);
}
