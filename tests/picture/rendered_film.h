#pragma once

#include "render/post_processor.h"
#include "render/rendering.h"

namespace rekindle::test {

/// A finished render, and its post-processor.
struct RenderedFilm {
    RenderedFilm(Device& device, SceneDescription description, const Options& options)
        : stage(device, std::move(description)),
          session(stage.session(options)),
          post_processor(session) {
        session.render(session.settings().spp);
    }

    TestScene stage;
    RenderSession session;
    PostProcessor post_processor;
};

inline SceneDescription card(const ImportOptions& options = {}) {
    return load_scene(source_path("tests/picture/card.xml"), options);
}

inline std::vector<Layer> all_layers() {
    std::vector<Layer> layers(layer_names.size());
    for (size_t i = 0; i < layers.size(); ++i) layers[i] = Layer(i);
    return layers;
}

}  // namespace rekindle::test
