// Arithmetic on textures, which kernels cannot do, is done beforehand into new ones.
#pragma once

#include <span>

#include "import/scene_builder.h"

namespace rekindle::pbrt {

/// Bilinear, with the texels' centres at half steps, as in kernels.
Rgb sample_bitmap(const Bitmap& bitmap, Vec2 uv, TextureWrap wrap);

/// A bitmap of floats, of one channel or three. `colour_at` may be called from many threads.
Bitmap draw_bitmap(int width, int height, int channels,
                   const std::function<Rgb(int x, int y)>& colour_at);

class Baker {
public:
    /// Takes the inputs' values in their order, and may be called from many threads.
    using Formula = std::function<Rgb(std::span<const Rgb>)>;

    explicit Baker(SceneBuilder& builder) : builder_(builder) {}

    /// The formula of up to three inputs. Constants give a constant, checkerboards a checkerboard
    /// and images an image. It is made once for the same inputs and `name`, so the name must tell
    /// formulas apart.
    Parameter bake(const std::string& name, std::vector<Parameter> inputs, const Formula& formula,
                   const Place& place);

    /// Gives the scene a bitmap that was made from others, and counts it against the limit.
    BitmapId add(Bitmap bitmap, const Place& place);
    Parameter checkerboard(CheckerboardTexture board, const Place& place);

    /// Kernels swap a checkerboard's squares when they read it as a number. This makes up for it.
    Parameter as_number(const Parameter& parameter, const Place& place);

    Rgb mean(const Parameter& parameter);

private:
    std::optional<CheckerboardTexture> board_of(const Parameter& parameter) const;
    Parameter bake_images(const std::vector<Parameter>& inputs, const Formula& formula,
                          const Place& place);
    void count(uint64_t pixels, const Place& place);

    SceneBuilder& builder_;
    std::map<std::pair<std::string, std::vector<double>>, Parameter> baked_;
    std::map<TextureId, uint64_t> depths_;  ///< of checkerboards within checkerboards
    std::map<TextureId, Rgb> means_;
    uint64_t pixels_ = 0;
};

}  // namespace rekindle::pbrt
