#pragma once

#include "core/stopwatch.h"
#include "report/report.h"
#include "viewer/status.h"

namespace rekindle::viewer {

/// An open scene. It keeps its description, from which the materials are built for a new albedo.
class Stage {
public:
    /// Throws what `render` would for these arguments.
    Stage(Device& device, const SceneArguments& arguments);

    const SceneDescription& description() const { return description_; }
    const CompiledScene& scene() const { return scene_; }
    Provenance provenance() const;
    /// With no serial yet.
    SceneInfo info() const;

    void set_albedo_scale(float scale);

    /// How far ahead of the camera the surface at this place of the image lies, if there is one.
    std::optional<double> depth_at(CameraDescription camera, ImageSize size, Vec2 place) const;

private:
    double pivot_for(const CameraDescription& camera, const Extent& extent) const;

    Stopwatch clock_;
    SceneArguments arguments_;
    SceneDescription description_;
    CompiledScene scene_;
    double load_seconds_;
};

}  // namespace rekindle::viewer
