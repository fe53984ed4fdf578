// Scenes and options for the tests of guided renders.
#pragma once

#include "render/rendering.h"

namespace rekindle::test {

inline Options guided(Options options, GuideMode mode = GuideMode::On) {
    options.guide = mode;
    return options;
}

/// The Cornell box with a shade under its lamp, so that nearly all light comes off the ceiling.
inline SceneDescription shaded_cornell() {
    SceneDescription scene = cornell();
    std::erase_if(scene.shapes, [](const Shape& shape) { return shape.radiance.has_value(); });
    const MaterialId black = scene.add(DiffuseMaterial{uniform(0)});
    const Transform up = Transform::translate({0.5, 1.8, 0.5}) * Transform::rotate({1, 0, 0}, -90) *
                         Transform::scale({0.1, 0.1, 0.1});
    scene.shapes.push_back({Disk{up}, black, uniform(200)});
    return scene;
}

}  // namespace rekindle::test
