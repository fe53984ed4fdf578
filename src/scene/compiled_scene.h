#pragma once

#include "scene/coarse_ground.h"
#include "scene/geometry_table.h"
#include "scene/medium_table.h"

namespace rekindle {

struct SceneOptions {
    /// Multiplies diffuse and metallic reflectances, which then stop at 0.95.
    float albedo_scale = 1;
    /// Stands for the sky's map, so that many scenes can share one. It must lie in the memory of
    /// the same GPU, and stay the same for as long as the scene does.
    std::shared_ptr<const SkyTable> sky = {};
};

/// A scene on a device, ready to render. It does not need what it was made from to live on.
class CompiledScene {
public:
    CompiledScene(Device& device, const Scene& scene, const SceneOptions& options = {});
    /// The description is not checked.
    CompiledScene(Device& device, const SceneDescription& scene, const SceneOptions& options = {});

    /// Rebuilds what the scene's edits and the options have changed since the last call, or
    /// everything if it is another scene. Returns whether there was any such thing; cameras and
    /// settings are none. Then `view`, `space` and `features` may all be new. If it throws, nothing
    /// may be rendered until a later call has succeeded.
    bool update(const Scene& scene, const SceneOptions& options = {});

    /// Lets another stream of the same GPU render it. It must not be updated after that, and the
    /// first device, which still owns its memory, must outlive it.
    void hand_over(Device& device) {
        device_->wait();
        device_ = &device;
    }

    Device& device() const { return *device_; }
    const SceneView& view() const { return view_; }
    const SceneSpace& space() const { return space_; }
    /// What the kernels must support to render it.
    Features features() const { return features_; }
    uint16_t camera_medium() const { return camera_medium_; }
    /// Those that instances share count once.
    size_t primitive_count() const { return geometry_->totals().primitives; }
    /// How many primitives were left out because floats cannot hold them beside the rest.
    size_t too_small_count() const { return geometry_->totals().too_small; }
    /// It is sought when all the geometry is built, and after each edit for as long as it lasts.
    const std::optional<CoarseGround>& coarse_ground() const { return coarse_ground_; }
    /// How many pixels of the sky's map were dimmed to `brightest_sky_texel`.
    size_t dimmed_sky_pixels() const { return sky_->dimmed_pixels(); }
    /// The owner of a hit's surface and instance.
    ObjectHandle object_of(uint32_t surface, uint32_t instance) const {
        return geometry_->object_of(surface, instance);
    }
    GeometryTable::Owners owners() const { return geometry_->owners(); }
    /// How often all of its geometry has been built.
    uint64_t full_builds() const { return full_builds_; }

private:
    /// Rebuilds what is missing, and what differs between `revisions_` and `now`.
    void build(const SceneDescription& scene, const SceneTags& tags, const SceneRevisions& now,
               BitmapHeirs heirs = {});
    /// Returns whether some material needs other features than before.
    bool build_materials(const SceneDescription& scene, BitmapHeirs heirs);
    /// Returns whether the lights must follow.
    bool build_geometry(const SceneDescription& scene, const SceneTags& tags, const Layout& layout);

    Device* device_;
    std::shared_ptr<const char> source_;  ///< the identity of the scene that it is up to date with
    SceneRevisions revisions_;
    SceneOptions options_;
    SceneSpace space_;
    std::optional<MaterialTable> materials_;
    std::vector<Features> material_features_;
    std::optional<GeometryTable> geometry_;
    std::optional<CoarseGround> coarse_ground_;
    std::shared_ptr<const SkyTable> sky_;
    std::optional<LightTable> lights_;
    std::optional<MediumTable> media_;
    uint16_t camera_medium_ = vacuum;
    SceneView view_{};
    Features features_ = feature::none;
    uint64_t full_builds_ = 0;
};

}  // namespace rekindle
