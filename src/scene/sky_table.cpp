#include "scene/sky_table.h"

#include <algorithm>
#include <numeric>

#include "scene/material_table.h"
#include "scene/scene_space.h"

namespace rekindle {

SkyTable::SkyTable(Device& device, const SceneDescription& scene) {
    if (scene.sky && scene.sky->map) build_map(device, scene.bitmaps[*scene.sky->map]);
}

SkyView SkyTable::view(const Sky& sky) const {
    SkyView view = view_;
    view.radiance = sky.radiance;
    view.axes = orientation(sky.to_world);
    return view;
}

void SkyTable::build_map(Device& device, const Bitmap& bitmap) {
    const int width = bitmap.width;
    const int rows = std::max(bitmap.height - 1, 1);
    std::vector<SkyTexel> texels(size_t(width) * (rows + 1));
    const auto at = [&](int x, int y) -> SkyTexel& {
        return texels[size_t(y) * width + x % width];
    };
    for (int y = 0; y <= rows; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rgb value = texel(bitmap, x, std::min(y, bitmap.height - 1));
            at(x, y) = {min(max(value, splat(0)), splat(brightest_sky_texel)), 0};
            if (y < bitmap.height && max_component(value) > brightest_sky_texel) ++dimmed_pixels_;
        }
    }

    std::vector<double> row_weights;
    std::vector<double> weights(width);
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < width; ++x) {
            weights[x] = luminance(at(x, y).radiance + at(x + 1, y).radiance +
                                   at(x, y + 1).radiance + at(x + 1, y + 1).radiance);
        }
        const DiscreteView row = columns_.add_row(weights);
        for (int x = 0; x < width; ++x) at(x, y).density = row.probability(x) * float(width);
        const double sine = sincos_turns((float(y) + 0.5F) / float(2 * rows)).sin;
        row_weights.push_back(sine * std::accumulate(weights.begin(), weights.end(), 0.0));
    }
    const DiscreteView marginal = rows_.add_row(row_weights);
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < width; ++x) at(x, y).density *= marginal.probability(y) * float(rows);
    }

    const double total = std::accumulate(row_weights.begin(), row_weights.end(), 0.0);
    map_mean_ = total / (4.0 * width * rows) * (pi / 2);
    texels_ = {device, texels, "the sky"};
    view_.texels = texels_.data();
    view_.rows = rows_.upload(device);
    view_.columns = columns_.upload(device);
}

}  // namespace rekindle
