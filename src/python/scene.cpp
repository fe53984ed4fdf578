// A scene's objects and lights. Handles cross to Python as their ids.
#include <cstring>

#include "python/threads.h"

namespace rekindle::python {
namespace {

template <class Value, size_t columns>
using Table = nb::ndarray<const Value, nb::shape<-1, columns>, nb::c_contig, nb::device::cpu>;

template <class Row, class Value, size_t columns>
std::vector<Row> rows_of(const Table<Value, columns>& table) {
    static_assert(sizeof(Row) == columns * sizeof(Value));
    std::vector<Row> rows(table.shape(0));
    if (!rows.empty()) std::memcpy(static_cast<void*>(rows.data()), table.data(), table.nbytes());
    return rows;
}

std::optional<Parameter> light_of(const std::optional<Point>& radiance) {
    return radiance ? std::optional(Parameter{colour_of(*radiance)}) : std::nullopt;
}

/// Around a shape that holds a medium, there is that of the cameras.
uint32_t add_filled(SharedScene& self, Shape shape, std::optional<MediumId> interior) {
    shape.interior = interior;
    if (interior) shape.exterior = self.scene.description().camera_medium;
    return self.edit().add_shape(std::move(shape)).id;
}

/// A table with no rows stands for an attribute that the mesh lacks.
uint32_t add_mesh(SharedScene& self, const Table<double, 3>& positions,
                  const Table<uint32_t, 3>& triangles, const Table<float, 3>& normals,
                  const Table<float, 2>& uvs, const Table<float, 3>& colours, bool smooth,
                  uint32_t material, std::optional<Point> emission,
                  std::optional<MediumId> interior, const std::string& name) {
    Mesh mesh{rows_of<Vec3d, double, 3>(positions), rows_of<Vec3, float, 3>(normals),
              rows_of<Vec2, float, 2>(uvs),
              rows_of<std::array<uint32_t, 3>, uint32_t, 3>(triangles),
              rows_of<Rgb, float, 3>(colours)};
    if (smooth) smooth_normals(mesh);
    return add_filled(self, {std::move(mesh), material, light_of(emission), true, name}, interior);
}

uint32_t add_sphere(SharedScene& self, Point centre, double radius, uint32_t material,
                    std::optional<Point> emission, std::optional<MediumId> interior,
                    const std::string& name) {
    const Sphere sphere{Transform::translate(vector_of(centre)) *
                        Transform::scale({radius, radius, radius})};
    return add_filled(self, {sphere, material, light_of(emission), true, name}, interior);
}

SharedScene load(const std::string& name, RenderRequest request) {
    request.scene = name;
    return {without_gil([&] { return load_requested_scene(request); })};
}

template <class Part>
std::vector<uint32_t> ids_of(const std::vector<Handle<Part>>& handles) {
    std::vector<uint32_t> ids;
    ids.reserve(handles.size());
    for (const Handle<Part> handle : handles) ids.push_back(handle.id);
    return ids;
}

std::optional<std::array<Point, 2>> bounds(const SharedScene& self, std::optional<uint32_t> id) {
    const auto box = id ? self.scene.bounds({*id}) : self.scene.bounds();
    if (!box) return {};
    return std::array{point_of(box->low), point_of(box->high)};
}

void bind_objects(nb::class_<SharedScene>& scene) {
    using Self = SharedScene&;
    scene.def("add_mesh", add_mesh)
        .def("add_sphere", add_sphere)
        .def("add_model",
             [](Self self, Self model, const Columns& to_world) {
                 return self.edit().add_model(model.scene, transform_of(to_world)).id;
             })
        .def("remove_object", [](Self self, uint32_t id) { self.edit().remove(ObjectHandle{id}); })
        .def("objects", [](Self self) { return ids_of(self.scene.objects()); })
        .def("object_name",
             [](Self self, uint32_t id) { return self.scene.name(ObjectHandle{id}); })
        .def("bounds", bounds)
        .def("transform",
             [](Self self, uint32_t id) { return columns_of(self.scene.transform({id})); })
        .def("set_transform",
             [](Self self, uint32_t id, const Columns& to_world) {
                 self.edit().set_transform({id}, transform_of(to_world));
             })
        .def("visible", [](Self self, uint32_t id) { return self.scene.visible({id}); })
        .def("set_visible",
             [](Self self, uint32_t id, bool visible) { self.edit().set_visible({id}, visible); })
        .def("materials_of",
             [](Self self, uint32_t id) { return ids_of(self.scene.materials_of({id})); })
        .def("assign_material",
             [](Self self, uint32_t id, uint32_t material) {
                 self.edit().assign_material({id}, {material});
             })
        .def("emission",
             [](Self self, uint32_t id) {
                 const std::optional<Parameter> light = self.scene.emission({id});
                 return light ? std::optional(point_of(to_double(light->factor))) : std::nullopt;
             })
        .def("set_emission", [](Self self, uint32_t id, std::optional<Point> radiance) {
            self.edit().set_emission({id}, light_of(radiance));
        });
}

void bind_lights(nb::class_<SharedScene>& scene) {
    using Self = SharedScene&;
    scene
        .def("add_point_light",
             [](Self self, Point position, Point intensity) {
                 const PointLight light{vector_of(position), colour_of(intensity)};
                 return self.edit().add_light(light).id;
             })
        .def("add_directional_light",
             [](Self self, Point direction, Point irradiance) {
                 const DirectionalLight light{vector_of(direction), colour_of(irradiance)};
                 return self.edit().add_light(light).id;
             })
        .def("remove_light", [](Self self, uint32_t id) { self.edit().remove(LightHandle{id}); })
        .def("lights", [](Self self) { return ids_of(self.scene.lights()); });
}

}  // namespace

void bind_scene(nb::module_& module) {
    nb::class_<SharedScene> scene(module, "Scene");
    module.def("empty_scene", [] { return SharedScene{Scene()}; });
    module.def("load", load);
    scene.def("warnings", [](SharedScene& self) { return self.scene.description().warnings; })
        .def("camera", [](SharedScene& self, const RenderRequest& request) {
            return camera_for(self.scene.description(), request.options);
        });
    bind_objects(scene);
    bind_lights(scene);
    bind_materials(scene);
    bind_media(scene);
}

}  // namespace rekindle::python
