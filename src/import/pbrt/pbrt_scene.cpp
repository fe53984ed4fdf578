#include "import/pbrt/pbrt_scene.h"

#include "import/pbrt/shapes.h"
#include "scene/validation.h"

namespace rekindle {

SceneDescription read_pbrt_scene(const std::filesystem::path& file, const ImportOptions& options) {
    SceneBuilder builder(file, options);
    pbrt::Document document = pbrt::read_document(builder);
    const pbrt::View view = pbrt::read_view(document, builder);
    pbrt::TextureReader textures(document, builder);
    pbrt::LightReader lights(view, builder, textures);
    for (const pbrt::Statement* light : document.lights) lights.read(*light);
    pbrt::ShapeReader(document, view, builder, textures, lights).read_all();
    validate(builder.scene, true);
    return std::move(builder.scene);
}

}  // namespace rekindle
