#include "import/obj/obj_colours.h"

#include <algorithm>
#include <charconv>

#include "import/bitmap_file.h"
#include "import/text.h"

namespace rekindle {

void ObjColours::add(size_t vertex, std::string_view numbers) {
    const std::vector<std::string_view> words = split(numbers);
    const auto channel = [&](size_t i) {
        return float(std::clamp(parse_number(words[i]).value_or(0), 0.0, 255.0));
    };
    colours_.resize(vertex, splat(255));
    colours_.push_back({channel(3), channel(4), channel(5)});
    brightest_ = std::max(brightest_, max_component(colours_.back()));
}

bool ObjColours::add_polypaint(std::string_view digits) {
    if (digits.size() % 8 != 0 ||
        digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
        return false;
    }
    for (; !digits.empty(); digits.remove_prefix(8)) {
        uint32_t bits = 0;  // its highest byte is a mask for sculpting
        const std::string_view colour = digits.substr(0, 8);
        std::from_chars(colour.data(), colour.data() + colour.size(), bits, 16);
        polypaint_.push_back({float(bits >> 16 & 255), float(bits >> 8 & 255), float(bits & 255)});
    }
    return true;
}

std::vector<Rgb> ObjColours::finish(size_t vertices) {
    const float white = !colours_.empty() && brightest_ < 2 ? 1 : 255;
    std::vector<Rgb> colours = std::move(colours_.empty() ? polypaint_ : colours_);
    if (colours.empty()) return {};
    colours.resize(vertices, splat(255));
    const auto decode = [&](float c) { return linear_from_srgb(std::min(c / white, 1.0F)); };
    for (Rgb& c : colours) c = {decode(c.x), decode(c.y), decode(c.z)};
    return colours;
}

}  // namespace rekindle
