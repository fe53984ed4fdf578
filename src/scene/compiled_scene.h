#pragma once

#include "scene/light_table.h"
#include "scene/scene_state.h"

namespace rekindle {

struct SceneOptions {
    /// Multiplies diffuse and metallic reflectances, which then stop at 0.95.
    float albedo_scale = 1;
};

/// A scene on a device, ready to render. It no longer needs its description.
class CompiledScene {
public:
    CompiledScene(Device& device, const SceneDescription& scene, const SceneOptions& options = {});
    CompiledScene(Device& device, const Scene& scene, const SceneOptions& options = {});

    /// Follows the scene's edits, or takes up another scene. Returns whether anything changed.
    bool update(const Scene& scene, const SceneOptions& options = {});

    /// Builds the materials alone again. `scene` is the description that it was made from.
    void set_albedo_scale(const SceneDescription& scene, float scale);

    Device& device() const { return *device_; }
    const SceneView& view() const { return view_; }
    const SceneSpace& space() const { return space_; }
    /// What the kernels must support to render it.
    Features features() const { return features_; }
    /// Those that instances share count once.
    size_t primitive_count() const { return primitive_count_; }
    /// How many primitives were left out because floats cannot hold them beside the rest.
    size_t too_small_count() const { return too_small_count_; }

private:
    CompiledScene(Device& device, const SceneDescription& scene, const Layout& layout,
                  const SceneOptions& options);

    Device* device_;
    std::shared_ptr<const char> source_;
    SceneRevisions revisions_;
    SceneOptions options_;
    SceneSpace space_;
    MaterialTable materials_;
    std::optional<LightTable> lights_;
    Buffer<BvhNode> nodes_;
    Buffer<Primitive> primitives_;
    Buffer<InstanceRecord> instances_;
    Buffer<Surface> surfaces_;
    Buffer<Attributes> attributes_;
    Buffer<CornerColours> colours_;
    SceneView view_{};
    Features features_ = feature::none;
    size_t primitive_count_ = 0;
    size_t too_small_count_ = 0;
};

}  // namespace rekindle
