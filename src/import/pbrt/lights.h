#pragma once

#include "import/pbrt/textures.h"
#include "import/pbrt/view.h"

namespace rekindle::pbrt {

struct AreaLight {
    Parameter radiance;
    bool two_sided = false;
    /// If set, `radiance` is the power of one side, and must still be divided by π and the area.
    bool is_power = false;
};

class LightReader {
public:
    LightReader(const View& view, SceneBuilder& builder, TextureReader& textures)
        : view_(view), builder_(builder), textures_(textures) {}

    /// Adds a `LightSource` to the scene.
    void read(const Statement& light);
    AreaLight read_area(const Statement& light);

private:
    SpotLight read_spot(const Statement& light, const Transform& to_world);
    SpotLight read_projector(const Statement& light, const Transform& to_world);
    PointLight read_point(const Statement& light, const Transform& to_world);
    void read_sky(const Statement& light, const Transform& to_world);

    /// The light's colour, times its `scale`, the view's gain and `factor`.
    Rgb strength(const Statement& light, std::string_view key, double factor);
    BitmapId read_picture(const Statement& light);

    View view_;
    SceneBuilder& builder_;
    TextureReader& textures_;
};

}  // namespace rekindle::pbrt
