// The part of glTF's schema that the reader uses. A whole file is held to these rules before any of
// it is read. To read a new property or extension, first give it a rule in rules.cpp.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rekindle::gltf {

/// Numbers up to this size fit a float, and their products a double.
constexpr double largest_number = 1e30;

struct Rule {
    enum Kind : uint8_t { Object, List, Map, Index, Integer, Number, Flag, Text, Unchecked };

    std::string_view name;
    Kind kind = Object;
    /// An object's properties, or the one rule for all entries of a list or a map.
    std::vector<Rule> parts = {};
    double low = 0, high = 0;                    ///< of a number, or of a list's length
    std::string_view list = {};                  ///< the path of the list that an index picks from
    std::vector<std::string_view> choices = {};  ///< for a text; none allows any
    bool required = false;
    uint32_t multiple_of = 1;  ///< for an integer
    /// Within it, a number out of range, a list of numbers that has the wrong length and an unknown
    /// choice are mended with a warning. They only change how the scene looks.
    bool lenient = false;
};

/// The rule for a whole file. It is built once, so its code is not worth optimizing.
[[gnu::cold]] const Rule& file_rule();

/// The rule for its `animations`, which is applied only if a pose is asked for.
[[gnu::cold]] const Rule& animations_rule();

/// Whether the reader reads this extension, or loses nothing by passing over it.
bool is_supported(std::string_view extension);

}  // namespace rekindle::gltf
