// A scene's media. Python gives each shape a medium of its own.
#include <algorithm>

#include "python/binding.h"

namespace rekindle::python {
namespace {

using Voxels = nb::ndarray<const float, nb::ndim<4>, nb::c_contig, nb::device::cpu>;

std::optional<VoxelGrid> grid_of(const std::optional<Voxels>& voxels, const Columns& to_world) {
    if (!voxels) return {};
    const auto side = [&](size_t axis) {
        return int(std::min<size_t>(voxels->shape(axis), 1U << 30));
    };
    return VoxelGrid{side(2),
                     side(1),
                     side(0),
                     side(3),
                     {voxels->data(), voxels->data() + voxels->size()},
                     transform_of(to_world)};
}

/// One that nothing is in any more, such as that of a removed object.
std::optional<MediumHandle> spare_medium(const SharedScene& self) {
    const SceneDescription& scene = self.scene.description();
    std::set<MediumId> spare = self.own_media;
    const auto keep = [&](const std::vector<Shape>& shapes) {
        for (const Shape& shape : shapes) {
            for (const auto side : {shape.interior, shape.exterior}) {
                if (side) spare.erase(*side);
            }
        }
    };
    keep(scene.shapes);
    for (const ShapeGroup& group : scene.groups) keep(group.shapes);
    if (scene.camera_medium) spare.erase(*scene.camera_medium);
    return spare.empty() ? std::nullopt : std::optional(MediumHandle{*spare.begin()});
}

uint32_t add_medium(SharedScene& self, Point extinction, const std::optional<Voxels>& density,
                    Point albedo, const std::optional<Voxels>& tint, float anisotropy,
                    const Columns& to_world) {
    Medium medium{colour_of(extinction), grid_of(density, to_world), colour_of(albedo),
                  grid_of(tint, to_world), anisotropy};
    if (const std::optional<MediumHandle> spare = spare_medium(self)) {
        self.edit().set_medium(*spare, std::move(medium));
        return spare->id;
    }
    return *self.own_media.insert(self.edit().add_medium(std::move(medium)).id).first;
}

}  // namespace

void bind_media(nb::class_<SharedScene>& scene) {
    using Self = SharedScene&;
    scene.def("add_medium", add_medium)
        .def("add_boundary_material",
             [](Self self) {
                 const MaterialHandle unseen = self.edit().add_material(DiffuseMaterial{});
                 return self.edit().add_material(MaskMaterial{unseen.id, uniform(0)}).id;
             })
        .def("set_fog", [](Self self, std::optional<uint32_t> id) {
            self.edit().set_surrounding_medium(id ? std::optional(MediumHandle{*id})
                                                  : std::nullopt);
        });
}

}  // namespace rekindle::python
