// The text at the start of a PLY file, which says what the rest holds.
#pragma once

#include <bit>

#include "import/scene_builder.h"

namespace rekindle::ply {

struct NumberType {
    enum Kind : uint8_t { Signed, Unsigned, Real };

    Kind kind = Real;
    uint8_t bytes = 4;
};

struct Property {
    std::string_view name;
    NumberType type;
    std::optional<NumberType> length_type;  ///< if it is a list
};

struct Element {
    std::string_view name;
    uint64_t count = 0;
    std::vector<Property> properties;
    size_t line = 0;
};

/// The names in a header are views of the file's bytes.
struct Header {
    std::optional<std::endian> byte_order;  ///< none for text
    std::vector<Element> elements;
    std::vector<std::string_view> textures;  ///< from MeshLab's `comment TextureFile`
    size_t size = 0;                         ///< in bytes
    size_t lines = 0;
};

/// Throws `InputError` for a bad header, and for counts that the rest of the file cannot hold.
Header read_header(const std::filesystem::path& file, std::string_view bytes);

}  // namespace rekindle::ply
