#include "import/pbrt/baker.h"

#include <algorithm>

#include "import/limits.h"
#include "scene/texture_table.h"
#include "transport/uv.h"

namespace rekindle::pbrt {
namespace {

/// The texel at a whole-numbered position, which may lie outside the bitmap.
int wrapped(double position, int size, TextureWrap wrap) {
    if (!std::isfinite(position)) return 0;
    if (wrap == TextureWrap::Repeat) position -= std::floor(position / size) * size;
    return int(std::clamp(position, 0.0, size - 1.0));
}

bool lie_alike(const BitmapTexture& a, const BitmapTexture& b) {
    const auto layout = [](const BitmapTexture& image) {
        const UvTransform& map = image.to_uv;
        return std::tuple(map.u.x, map.v.y, map.origin.x, map.origin.y, image.wrap);
    };
    return layout(a) == layout(b);
}

bool is_grey(Rgb colour) { return colour.x == colour.y && colour.y == colour.z; }

/// Not negative and not infinite, whatever a formula gave.
Rgb storable(Rgb colour) {
    const auto limit = [](float value) { return value > 0 ? std::min(value, 1e30F) : 0; };
    return {limit(colour.x), limit(colour.y), limit(colour.z)};
}

Rgb bitmap_mean(const Bitmap& bitmap) {
    Vec3d total;
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) total = total + to_double(texel(bitmap, x, y));
    }
    return to_float(total * (1 / (double(bitmap.width) * bitmap.height)));
}

}  // namespace

Rgb sample_bitmap(const Bitmap& bitmap, Vec2 uv, TextureWrap wrap) {
    const double x = double(uv.x) * bitmap.width - 0.5;
    const double y = double(uv.y) * bitmap.height - 0.5;
    const double left = std::floor(x);
    const double top = std::floor(y);
    const auto along_row = [&](double row) {
        const int j = wrapped(row, bitmap.height, wrap);
        return lerp(texel(bitmap, wrapped(left, bitmap.width, wrap), j),
                    texel(bitmap, wrapped(left + 1, bitmap.width, wrap), j), float(x - left));
    };
    return lerp(along_row(top), along_row(top + 1), float(y - top));
}

Bitmap draw_bitmap(int width, int height, int channels,
                   const std::function<Rgb(int x, int y)>& colour_at) {
    std::vector<float> values(size_t(width) * height * channels);
#pragma omp parallel for if (values.size() > 100'000)
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Rgb colour = storable(colour_at(x, y));
            for (int c = 0; c < channels; ++c) {
                values[(size_t(y) * width + x) * channels + c] = colour[c];
            }
        }
    }
    return {width, height, channels, std::move(values)};
}

Parameter Baker::bake(const std::string& name, std::vector<Parameter> inputs,
                      const Formula& formula, const Place& place) {
    std::vector<Rgb> factors;
    std::pair key{name, std::vector<double>()};
    for (const auto& [factor, texture] : inputs) {
        factors.push_back(factor);
        key.second.insert(key.second.end(),
                          {factor.x, factor.y, factor.z, texture ? *texture : -1.0});
    }
    if (std::ranges::none_of(inputs, [](const Parameter& p) { return p.texture.has_value(); })) {
        const Rgb value = formula(factors);
        if (!is_finite(value)) place.fail("a value is too large");
        return {value};
    }
    if (const auto found = baked_.find(key); found != baked_.end()) return found->second;

    for (Parameter& input : inputs) {
        auto board = board_of(input);
        if (!board) continue;
        for (Parameter* square : {&board->color0, &board->color1}) {
            input = *square;
            *square = bake(name, inputs, formula, place);
        }
        return baked_[key] = checkerboard(*board, place);
    }
    return baked_[key] = bake_images(inputs, formula, place);
}

Parameter Baker::bake_images(const std::vector<Parameter>& inputs, const Formula& formula,
                             const Place& place) {
    builder_.run_deferred();
    SceneDescription& scene = builder_.scene;
    std::array<const BitmapTexture*, 3> images{};
    std::optional<BitmapTexture> result;
    bool alike = true;
    bool grey = true;
    int width = 1;
    int height = 1;
    for (size_t i = 0; i < inputs.size(); ++i) {
        grey &= is_grey(inputs[i].factor);
        if (!inputs[i].texture) continue;
        images.at(i) = &std::get<BitmapTexture>(scene.textures[*inputs[i].texture]);
        if (!result) result = *images[i];
        alike &= lie_alike(*result, *images[i]);
        const Bitmap& bitmap = scene.bitmaps[images[i]->bitmap];
        grey &= bitmap.channels == 1;
        width = std::max(width, bitmap.width);
        height = std::max(height, bitmap.height);
    }
    if (!alike) {
        builder_.warn(place,
                      "images with different mappings were combined for u and v from 0 to 1");
        width = std::max(width, 512);
        height = std::max(height, 512);
    }
    count(uint64_t(width) * height, place);
    Bitmap bitmap = draw_bitmap(width, height, grey ? 1 : 3, [&](int x, int y) {
        const Vec2 at{(float(x) + 0.5F) / float(width), (float(y) + 0.5F) / float(height)};
        std::array<Rgb, 3> values{};
        for (size_t i = 0; i < inputs.size(); ++i) {
            values[i] = inputs[i].factor;
            if (const BitmapTexture* image = images[i]) {
                values[i] *= sample_bitmap(scene.bitmaps[image->bitmap],
                                           alike ? at : image->to_uv * at, image->wrap);
            }
        }
        return formula(values);
    });
    BitmapTexture texture = alike ? result.value_or(BitmapTexture{}) : BitmapTexture{};
    texture.bitmap = BitmapId(scene.bitmaps.size());
    scene.bitmaps.push_back(std::move(bitmap));
    return {.texture = scene.add(texture)};
}

/// With the parameter's factor moved into the squares.
std::optional<CheckerboardTexture> Baker::board_of(const Parameter& parameter) const {
    if (!parameter.texture) return std::nullopt;
    const auto* board =
        std::get_if<CheckerboardTexture>(&builder_.scene.textures[*parameter.texture]);
    if (board == nullptr) return std::nullopt;
    CheckerboardTexture scaled = *board;
    for (Parameter* square : {&scaled.color0, &scaled.color1}) {
        square->factor = storable(square->factor * parameter.factor);
    }
    return scaled;
}

BitmapId Baker::add(Bitmap bitmap, const Place& place) {
    count(uint64_t(bitmap.width) * bitmap.height, place);
    builder_.scene.bitmaps.push_back(std::move(bitmap));
    return BitmapId(builder_.scene.bitmaps.size() - 1);
}

Parameter Baker::checkerboard(CheckerboardTexture board, const Place& place) {
    count(256, place);
    uint64_t depth = 1;
    for (Parameter* square : {&board.color0, &board.color1}) {
        square->factor = storable(square->factor);
        if (square->texture) depth = std::max(depth, depths_[*square->texture] + 1);
    }
    limits::nesting.check(depth, place);
    const TextureId id = builder_.scene.add(board);
    depths_[id] = depth;
    return {.texture = id};
}

Parameter Baker::as_number(const Parameter& parameter, const Place& place) {
    const auto board = board_of(parameter);
    if (!board) return parameter;
    return checkerboard(
        {as_number(board->color1, place), as_number(board->color0, place), board->to_uv}, place);
}

Rgb Baker::mean(const Parameter& parameter) {
    if (!parameter.texture) return parameter.factor;
    const TextureId id = *parameter.texture;
    if (!means_.contains(id)) {
        builder_.run_deferred();
        const SceneDescription& scene = builder_.scene;
        const auto board = board_of({.texture = id});
        means_[id] =
            board ? (mean(board->color0) + mean(board->color1)) * 0.5F
                  : bitmap_mean(scene.bitmaps[std::get<BitmapTexture>(scene.textures[id]).bitmap]);
    }
    return storable(parameter.factor * means_[id]);
}

void Baker::count(uint64_t pixels, const Place& place) {
    const Limit limit{(1 << 24) + 16 * builder_.image_pixels(), "pixels of combined textures"};
    limit.check(pixels_ += pixels, place);
}

}  // namespace rekindle::pbrt
