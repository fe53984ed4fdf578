#pragma once

#include "rekindle/renderer.h"
#include "viewer/request.h"
#include "viewer/status.h"

namespace rekindle::viewer {

/// A scene that is on the renderer's device, and the edits that the user has made to it.
class OpenScene {
public:
    /// Throws what `render` would for these arguments.
    OpenScene(Renderer& renderer, const RenderRequest& arguments);

    const Scene& scene() const { return scene_; }
    /// With no serial yet.
    const SceneInfo& info() const { return info_; }

    /// Makes those of the edits that are new.
    void apply(const MaterialEdits& edits);

    /// What the camera of these options sees at a place of the image, unless it is the sky.
    std::optional<Selection> select(const Options& options, Vec2 place) const;

private:
    double pivot_for(const CameraDescription& camera) const;

    Renderer* renderer_;
    SceneInfo info_;
    Scene scene_;
    MaterialEdits applied_;
};

}  // namespace rekindle::viewer
