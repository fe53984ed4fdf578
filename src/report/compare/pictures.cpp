#include "report/compare/pictures.h"

#include <algorithm>

#include "output/image_file.h"

namespace rekindle::compare {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view letters =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < group.size(); ++i)
            bits |= uint32_t{uint8_t(group[i])} << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? letters[(bits >> (18 - 6 * i)) % 64] : '=';
        }
    }
    return text;
}

}  // namespace

Image middle_of(const Image& image, int most_width, int most_height) {
    Image part{std::min(image.width, most_width), std::min(image.height, most_height), {}};
    const int left = (image.width - part.width) / 2;
    const int top = (image.height - part.height) / 2;
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) part.pixels.push_back(image.at(left + x, top + y));
    }
    return part;
}

Image shrunk(const Image& image, int most_side) {
    const int side = (std::max(image.width, image.height) + most_side - 1) / most_side;
    Image small{(image.width + side - 1) / side, (image.height + side - 1) / side, {}};
    for (int top = 0; top < image.height; top += side) {
        for (int left = 0; left < image.width; left += side) {
            const int bottom = std::min(top + side, image.height);
            const int right = std::min(left + side, image.width);
            Rgb sum{};
            for (int y = top; y < bottom; ++y) {
                for (int x = left; x < right; ++x) sum += image.at(x, y);
            }
            small.pixels.push_back(sum / float((bottom - top) * (right - left)));
        }
    }
    return small;
}

std::string data_url(const Image& image) {
    return "data:image/png;base64," + base64(encode_png(image));
}

}  // namespace rekindle::compare
