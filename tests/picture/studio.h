#pragma once

#include "render/darkroom.h"
#include "render/rendering.h"

namespace rekindle::test {

/// A finished render, and its darkroom.
struct Studio {
    Studio(Device& device, SceneDescription description, const RenderOptions& options)
        : stage(device, std::move(description)),
          session(stage.session(options)),
          darkroom(session) {
        session.render(session.settings().spp);
    }

    Stage stage;
    RenderSession session;
    Darkroom darkroom;
};

inline SceneDescription card(const ImportOptions& options = {}) {
    return load_scene(source_path("tests/picture/card.xml"), options);
}

inline SceneDescription cornell() { return load_scene(source_path("scenes/cornell.xml"), {}); }

inline std::vector<Layer> all_layers() {
    std::vector<Layer> layers(layer_names.size());
    for (size_t i = 0; i < layers.size(); ++i) layers[i] = Layer(i);
    return layers;
}

}  // namespace rekindle::test
