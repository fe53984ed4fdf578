// The table of options, and cameras.
#include "python/binding.h"

namespace rekindle::python {
namespace {

nb::list option_list() {
    nb::list rows;
    for (const OptionInfo* option : option_table()) {
        const std::string& name = option->name;
        const OptionGroup group = option->group;
        const bool only_commands = group == OptionGroup::Views || group == OptionGroup::Dataset;
        const bool compared = group == OptionGroup::Stopping
                                  ? name == "spp"
                                  : group != OptionGroup::Finishing &&
                                        group != OptionGroup::Checkpoints && name != "scheduler";
        rows.append(nb::make_tuple(
            name, nb::make_tuple(option->placeholder, option->help, only_commands, compared)));
    }
    return rows;
}

CameraDescription make_camera(const Columns& to_world, bool orthographic, double fov_degrees,
                              int fov_axis, std::array<float, 2> shift, double aperture_radius,
                              double focus_distance, double near_clip, double far_clip) {
    return {.projection = orthographic ? Projection::Orthographic : Projection::Perspective,
            .to_world = transform_of(to_world),
            .fov_degrees = fov_degrees,
            .fov_axis = FovAxis(fov_axis),
            .aperture_radius = aperture_radius,
            .focus_distance = focus_distance,
            .near_clip = near_clip,
            .far_clip = far_clip,
            .shift = {shift[0], shift[1]}};
}

/// The arguments of `make_camera`.
nb::tuple camera_fields(const CameraDescription& camera) {
    return nb::make_tuple(
        columns_of(camera.to_world), camera.projection == Projection::Orthographic,
        camera.fov_degrees, int(camera.fov_axis), nb::make_tuple(camera.shift.x, camera.shift.y),
        camera.aperture_radius, camera.focus_distance, camera.near_clip, camera.far_clip);
}

}  // namespace

void bind_options(nb::module_& module) {
    module.def("option_table", option_list);

    nb::class_<CameraDescription>(module, "Camera")
        .def("fields", camera_fields)
        .def("half_view_width", [](const CameraDescription& camera, int width, int height) {
            return half_view_width(camera, {width, height});
        });
    module.def("make_camera", make_camera);
    module.def("look_at", [](Point eye, Point target, Point up, double fov_degrees) {
        return look_at_camera(vector_of(eye), vector_of(target), vector_of(up), fov_degrees);
    });

    using Request = RenderRequest;
    using Text = const std::string&;
    nb::class_<Request>(module, "Request")
        .def(nb::init<>())
        .def("set", [](Request& request, Text name, Text text) { set_option(request, name, text); })
        .def("set_camera",
             [](Request& request, const CameraDescription& camera) {
                 request.options.own_camera = camera;
             })
        .def("check", check_request)
        .def("changes_loading",
             [](const Request& request, Text name) {
                 return !option_texts({.load = request.load}, name).empty();
             })
        .def("changes_rendering",
             [](const Request& request, Text name) {
                 return !option_texts({.device = {request.device.name}, .options = request.options},
                                      name)
                             .empty();
             })
        .def("device", [](const Request& request) {
            return std::pair(request.device.name, request.device.threads);
        });
}

}  // namespace rekindle::python
