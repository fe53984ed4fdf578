#include "import/gltf/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

#include "import/text.h"

namespace rekindle::gltf {
namespace {

constexpr uint8_t not_a_digit = 64;

/// The six bits that each character stands for.
constexpr std::array<uint8_t, 256> base64_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<uint8_t, 256> values{};
    values.fill(not_a_digit);
    for (size_t i = 0; i < digits.size(); ++i) values[uint8_t(digits[i])] = uint8_t(i);
    return values;
}();

/// A percent sign without two hexadecimal digits stands for itself.
std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() &&
            std::from_chars(&uri[i + 1], &uri[i] + 3, byte, 16).ptr == &uri[i] + 3 && byte != 0;
        text += escape ? char(byte) : uri[i];
        if (escape) i += 2;
    }
    return text;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

bool decode_data_uri(std::string& uri) {
    const std::string_view text = uri;
    const size_t comma = text.find(',');
    if (comma == std::string_view::npos || !text.substr(0, comma).ends_with(";base64")) {
        return false;
    }
    size_t size = 0;  // the bytes are shorter than their digits, so they never overtake them
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char digit : text.substr(comma + 1)) {
        const uint8_t value = base64_values[uint8_t(digit)];
        if (value == not_a_digit) break;
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            uri[size++] = char(bits >> bit_count);
        }
    }
    uri.resize(size);
    uri.shrink_to_fit();
    return true;
}

std::string path_of(std::string_view uri) {
    if (uri.starts_with("file://")) uri.remove_prefix(7);
    return percent_decoded(uri);
}

}  // namespace rekindle::gltf
