// A scene's images, materials and sky.
#include <nanobind/stl/map.h>

#include "python/threads.h"

namespace rekindle::python {
namespace {

/// A `Parameter`.
using Input = std::pair<Point, std::optional<TextureId>>;

Parameter parameter_of(const Input& input) { return {colour_of(input.first), input.second}; }

/// Pixels that no scene has yet, with the file that they came from, if any.
struct SourceImage {
    Bitmap bitmap;
    std::optional<std::filesystem::path> file = {};
    Texts warnings = {};

    /// Moves the pixels out, for that scene.
    Bitmap take_for(Scene& scene) {
        if (file) scene.add_source(*file);
        return std::move(bitmap);
    }
};

template <class Value>
SourceImage image_from_array(
    const nb::ndarray<const Value, nb::ndim<3>, nb::c_contig, nb::device::cpu>& array, bool raw) {
    return {{.width = int(array.shape(1)),
             .height = int(array.shape(0)),
             .channels = int(array.shape(2)),
             .values = std::vector<Value>(array.data(), array.data() + array.size()),
             .srgb = !raw && sizeof(Value) == 1}};
}

SourceImage image_from_file(const std::filesystem::path& file, bool raw) {
    SourceImage image{{}, file};
    image.bitmap = without_gil([&] { return read_texture(file, raw, image.warnings); });
    return image;
}

uint32_t add_texture(SharedScene& self, SourceImage& image) {
    Scene& scene = self.edit();
    return scene.add_texture(BitmapTexture{scene.add_bitmap(image.take_for(scene)).id}).id;
}

uint32_t add(SharedScene& self, const MaterialDescription& material) {
    return self.edit().add_material(material).id;
}

/// The keys are the fields of `rekindle.Pbr`.
uint32_t add_pbr(SharedScene& self, const std::map<std::string, Input>& inputs,
                 const std::map<std::string, float>& numbers) {
    const auto input = [&](const char* name) { return parameter_of(inputs.at(name)); };
    PbrMaterial pbr{
        .base_color = input("base_color"),
        .metallic = input("metallic"),
        .roughness = input("roughness"),
        .ior = numbers.at("ior"),
        .specular = input("specular"),
        .specular_color = input("specular_color"),
        .transmission = input("transmission"),
        .diffuse_transmission = input("diffuse_transmission"),
        .diffuse_transmission_color = input("base_color"),
        .clearcoat = {input("clearcoat"), input("clearcoat_roughness")},
        .sheen = {input("sheen"), input("sheen_roughness")},
        .anisotropy = {numbers.at("anisotropy"), float(radians(numbers.at("anisotropy_rotation")))},
        .iridescence = {.amount = input("iridescence"),
                        .most_nanometres = numbers.at("iridescence_thickness")}};
    if (numbers.at("thin") == 0) {
        pbr.volume = {input("attenuation_color").factor, numbers.at("attenuation_distance")};
    }
    return add(self, pbr);
}

uint32_t add_glass(SharedScene& self, const Input& tint, float eta, float roughness) {
    DielectricMaterial glass{.eta = eta, .specular_transmittance = parameter_of(tint)};
    const Parameter alpha = uniform(roughness * roughness);
    if (roughness > 0) glass.roughness = {Distribution::Ggx, alpha, alpha};
    return add(self, glass);
}

Transform turn_of_sky(double degrees) { return Transform::rotate({0, 1, 0}, degrees); }

void bind_sky(nb::class_<SharedScene>& scene) {
    using Self = SharedScene&;
    scene.def("remove_sky", [](Self self) { self.edit().set_sky(std::nullopt); })
        .def("set_plain_sky",
             [](Self self, Point radiance) { self.edit().set_sky(Sky{colour_of(radiance)}); })
        .def("set_sky_map",
             [](Self self, SourceImage& map, Point factor, double degrees) {
                 Scene& edited = self.edit();
                 edited.set_sky({colour_of(factor), {}, turn_of_sky(degrees)},
                                map.take_for(edited));
             })
        .def("turn_sky", [](Self self, double degrees) {
            std::optional<Sky> sky = self.scene.sky();
            if (!sky) throw InputError({}, "the scene has no sky to turn");
            sky->to_world = sky->to_world * turn_of_sky(degrees);
            self.edit().set_sky(sky);
        });
}

}  // namespace

void bind_materials(nb::class_<SharedScene>& scene) {
    nb::class_<SourceImage>(scene, "Image")
        .def_static("from_bytes", image_from_array<uint8_t>)
        .def_static("from_floats", image_from_array<float>)
        .def_static("from_file", image_from_file)
        .def_ro("warnings", &SourceImage::warnings);

    using Self = SharedScene&;
    scene.def("add_texture", add_texture)
        .def("add_vertex_colours",
             [](Self self) { return self.edit().add_texture(VertexColourTexture{}).id; })
        .def("add_diffuse",
             [](Self self, const Input& colour) {
                 return add(self, DiffuseMaterial{parameter_of(colour)});
             })
        .def("add_pbr", add_pbr)
        .def("add_glass", add_glass)
        .def("add_two_sided",
             [](Self self, uint32_t inner) { return add(self, TwoSidedMaterial{inner, inner}); })
        .def("add_normal_map",
             [](Self self, uint32_t inner, const Input& normal) {
                 return add(self, NormalMapMaterial{inner, parameter_of(normal), {}, 1.0F});
             })
        .def("add_mask",
             [](Self self, uint32_t inner, const Input& opacity) {
                 return add(self, MaskMaterial{inner, parameter_of(opacity)});
             })
        .def("material_name",
             [](Self self, uint32_t id) { return self.scene.name(MaterialHandle{id}); })
        .def("colour",
             [](Self self, uint32_t id) { return point_of(to_double(self.scene.colour_of({id}))); })
        .def("set_colour", [](Self self, uint32_t id,
                              Point colour) { self.edit().set_colour({id}, colour_of(colour)); })
        .def("roughness", [](Self self, uint32_t id) { return self.scene.roughness_of({id}); })
        .def("set_roughness", [](Self self, uint32_t id, float roughness) {
            return self.edit().set_roughness({id}, roughness);
        });
    bind_sky(scene);
}

}  // namespace rekindle::python
